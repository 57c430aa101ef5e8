use arena_game_api::schema::{Part, Schema, Type};
use arena_game_api::*;

choice! { enum Order { Wait, GoTo { x, y }, Guard { id } } }
choice! { enum Side { Left, Right } }
record! { struct Swing { side: Side, hard: bool } }
record! { struct Unit { id: i32, side: Side } }

/// The keystream is ChaCha8's published test vector. The draws from it were worked out apart from this crate.
#[test]
fn sampling_is_pinned() {
    let stream = || Random::new([0; 32]);
    let mut bytes = [0; 16];
    stream().fill(&mut bytes);
    assert_eq!(u128::from_be_bytes(bytes), 0x3e00ef2f_895f40d6_7f5bb8e8_1f09a5a1);
    let mut random = stream();
    assert_eq!([(); 4].map(|()| random.below(1_000)), [187, 836, 909, 631]);
    let mut items = [0, 1, 2, 3, 4];
    stream().shuffle(&mut items);
    assert_eq!(items, [4, 1, 2, 3, 0]);
    assert_eq!(stream().fraction(), (0xd6405f89_2fef003e_u64 >> 11) as f64 / 2f64.powi(53));
}

#[test]
fn a_draw_that_would_be_biased_is_made_again() {
    // With this bound, half of the outcomes would otherwise be twice as likely as the rest.
    let mut random = Random::new([1; 32]);
    let multiples_of_three = (0..30_000).filter(|_| random.below(3 << 30).is_multiple_of(3)).count();
    assert!(multiples_of_three.abs_diff(10_000) < 300, "{multiples_of_three}");
}

#[test]
fn replies_keep_their_stored_form() {
    let mut bytes = Vec::new();
    replies::put_action(&mut bytes, [1, -1, i32::MIN]);
    replies::put_fault(&mut bytes, FaultKind::NoReply);
    replies::put_text(&mut bytes, b"hi");
    assert_eq!(bytes, [10, 1, 255, 255, 255, 255, 15, 4, 7, 2, b'h', b'i']);

    let (mut rest, mut words) = (bytes.as_slice(), [0; 3]);
    let taken = [(); 4].map(|()| replies::take(&mut rest, &mut words));
    assert_eq!(
        taken,
        [Some(Reply::Action(())), Some(Reply::Fault(FaultKind::NoReply)), Some(Reply::Text(b"hi".into())), None]
    );
    assert_eq!(words, [1, -1, i32::MIN]);
    for malformed in [&[6][..], &[7, 9, 0], &[8, 0], &[8, 0, 255, 255, 255, 255, 16], &[255; 9]] {
        assert_eq!(replies::take(&mut { malformed }, &mut words), None, "{malformed:?}");
    }
}

fn read<T: Value>(line: &str) -> Result<T, String> {
    let mut words = Vec::new();
    json::read_action(&T::describe(), line.as_bytes(), &mut words).map(|()| T::decode(&words).unwrap())
}

#[test]
fn actions_are_read_in_every_documented_form() {
    assert_eq!(read(" WAIT\r\n"), Ok(Order::Wait));
    assert_eq!(read(r#"{"Go_To": {"y": 2.0, "x": -1e1}}"#), Ok(Order::GoTo { x: -10, y: 2 }));
    assert_eq!(read(r#"["wait", {"guard": {"id": 7}}]"#), Ok([Order::Wait, Order::Guard { id: 7 }]));
    assert_eq!(read("right"), Ok(Swing { side: Side::Right, hard: false }));
    assert_eq!(read(r#"{"side": "left", "hard": true}"#), Ok(Swing { side: Side::Left, hard: true }));
}

#[test]
fn a_wrong_action_is_told_what_was_expected() {
    for (line, expected) in [
        ("", r#"one of wait, {"go_to": {x, y}}"#),
        ("guard", "one of wait"),
        (r#"{"guard": {"id": 1.5}}"#, "a 32-bit integer for `id`"),
        (r#"{"guard": {"id": 2147483648}}"#, "a 32-bit integer for `id`"),
        (r#"{"guard": {"id": 1, "x": 1}}"#, "the keys id"),
        (&"[".repeat(5_000), "not JSON"),
    ] {
        assert!(read::<Order>(line).unwrap_err().contains(expected), "{line}");
    }
    assert!(read::<[Order; 2]>(r#"["wait"]"#).unwrap_err().contains("an array of 2"));
}

rules! { struct Rules {} }

/// Rewrites a list and some of a grid at random, for ever.
struct Churn(Random);

impl Game for Churn {
    type Rules = Rules;
    type View = (List<Unit>, Grid<Order>, Array<u8>);
    type Action = Side;

    fn about() -> About {
        About::new("churn", "", 2..=2)
    }
    fn declare(_: &Rules, _: usize, view: &mut Declaration) -> Result<Self::View, String> {
        Ok((
            view.shared().list("units", "", 9),
            view.shared().grid("orders", "", 3, 2),
            view.own().array("mine", "", 3),
        ))
    }
    fn start(_: &Rules, _: usize, random: Random) -> Churn {
        Churn(random)
    }
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        acting.push(Seat(1));
        1
    }
    fn show(&mut self, &(units, orders, _): &Self::View, shared: &mut Page) {
        shared.fill(units, (0..self.0.below(10) as i32).map(|id| Unit { id, side: Side::Right }));
        let order = [Order::Wait, Order::GoTo { x: self.0.next_u32() as i32, y: -1 }][self.0.below(2) as usize];
        shared.put_at(orders, self.0.below(3) as usize, self.0.below(2) as usize, order);
    }
    fn show_seat(&self, view: &Self::View, seat: Seat, own: &mut Page) {
        own.put(view.2, 2, 200 + seat.0);
    }
    fn apply(&mut self, _: &[(Seat, Reply<Side>)], _: &mut Fouls) {}
    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&[0, 0])
    }
    fn scene(&self, _: Option<Seat>) -> Scene {
        Scene::new(1, 1)
    }
}

#[test]
fn a_copy_is_brought_up_to_date_however_long_it_has_not_looked() {
    let setup = rulebook::<Churn>().setup(&Default::default(), 2).unwrap();
    let (mut referee, mut step) = (setup.start([1; 32]).unwrap(), Step::new(setup.schema(), 2));
    let mut copies = [1, 7, 90, 1_000].map(|every| (every, vec![0xaa; step.views.shared.bytes().len()], None));
    for turn in 0..3_001 {
        referee.advance(&[8], &mut step).unwrap();
        for (_, copy, seen) in copies.iter_mut().filter(|(every, ..)| turn % *every == 0) {
            *seen = Some(step.views.shared.update(copy, *seen));
            assert_eq!(copy, step.views.shared.bytes());
        }
    }
    let mut line = Vec::new();
    json::ViewWriter::new(setup.schema()).write(&step.views, Seat(1), 0, &mut line);
    let view: serde_json::Value = serde_json::from_slice(&line).unwrap();
    assert_eq!(view["mine"], serde_json::json!([0, 0, 201]));
    assert!(view["orders"][1][2] == "wait" || view["orders"][1][2]["go_to"]["y"] == -1);
}

#[test]
fn a_schema_that_could_break_out_of_generated_code_or_memory_is_refused() {
    let sound = rulebook::<Churn>().setup(&Default::default(), 2).unwrap().schema().clone();
    let flaws: [fn(&mut Schema); 8] = [
        |schema| schema.game = "a-b".into(),
        |schema| schema.fields[0].name = "x; evil()".into(),
        |schema| schema.fields[1].name = "units".into(),
        |schema| schema.fields[0].doc = "*/ evil()".into(),
        |schema| schema.fields[0].doc = "\nevil()".into(),
        |schema| schema.fields[0].part = Part::Own,
        |schema| schema.fields[0].shape = schema::Shape::Grid { width: usize::MAX, height: 2 },
        |schema| schema.action = Type::Int,
    ];
    for (number, flaw) in flaws.into_iter().enumerate() {
        let mut schema = sound.clone();
        flaw(&mut schema);
        assert!(schema.validate().is_err(), "{number}");
    }
}
