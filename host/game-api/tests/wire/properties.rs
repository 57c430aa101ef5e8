//! What must hold of the plugin wire for any game. The built-in games' tests use this file too.

use arena_game_api::plugin::{Choices, Guest, Request, StepReader};
use arena_game_api::schema::{Part, Schema, Shape, Type};
use arena_game_api::{FaultKind, Page, Random, Rulebook, Seat, Step, json, replies};

const MOST_STEPS: usize = 200;

/// The answers that a plugin gave in one match.
pub struct Recording {
    pub reader: StepReader,
    pub seats: usize,
    pub answers: Vec<Vec<u8>>,
}

/// Plays random replies to a game both directly and through the wire, and checks that each step is the same.
pub fn check_round_trip(game: impl Fn() -> Box<dyn Rulebook>, seats: usize, seed: u8) -> Recording {
    let choices = Choices { rules: Default::default(), seats };
    let setup = game().setup(&choices.rules, seats).unwrap();
    let (schema, mut referee) = (setup.schema(), setup.start([seed; 32]).unwrap());
    let mut plugin = Guest::new(game());
    ask(&mut plugin, Request::Start, &[vec![seed; 32], serde_json::to_vec(&choices).unwrap()].concat());

    let mut recording = Recording { reader: StepReader::new(schema.clone()), seats, answers: Vec::new() };
    let (mut direct, mut host) = (Step::new(schema, seats), Host::new(schema, seats));
    let mut random = Random::new([!seed; 32]);
    for number in 0..MOST_STEPS {
        let replies = random_replies(&schema.action, direct.acting.len(), &mut random);
        referee.advance(&replies, &mut direct).unwrap();
        let answer = ask(&mut plugin, Request::Advance, &replies);
        let place = format!("{} with {seats} seats and seed {seed}, step {number}", schema.game);
        assert_eq!(host.read(&recording.reader, &answer), Ok(()), "{place}");
        let read = &host.step;
        assert_eq!((read.turn, &read.acting, &read.fouls), (direct.turn, &direct.acting, &direct.fouls), "{place}");
        assert_eq!(read.views.shared.bytes(), direct.views.shared.bytes(), "{place}");
        for seat in Seat::all(seats) {
            assert_eq!(read.views.of(seat).bytes(), direct.views.of(seat).bytes(), "{place}");
        }
        recording.answers.push(answer);
        if direct.acting.is_empty() {
            break;
        }
    }
    recording
}

/// Damages each answer `tries` times, and checks that it is refused or gives a valid step. So must the answers that
/// follow one which is accepted.
pub fn check_damage(Recording { reader, seats, answers }: &Recording, tries: usize, random: &mut Random) {
    let mut host = Host::new(reader.schema(), *seats);
    for (number, answer) in answers.iter().enumerate() {
        for _ in 0..tries {
            let mut misled = host.clone();
            if misled.read(reader, &damaged(answer, random)).is_ok() {
                let _ = answers[number + 1..].iter().take(2).try_for_each(|later| misled.read(reader, later));
            }
        }
        host.read(reader, answer).unwrap();
    }
}

fn ask(plugin: &mut Guest, request: Request, argument: &[u8]) -> Vec<u8> {
    plugin.buffer(argument.len()).copy_from_slice(argument);
    plugin.answer(request as u32, argument.len()).to_vec()
}

fn random_replies(action: &Type, count: usize, random: &mut Random) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..count {
        let mut words = Vec::new();
        action.sample(random, &|random| random.below(40) as i32 - 5, &mut words);
        match random.below(100) {
            0 => replies::put_fault(&mut bytes, FaultKind::NoReply),
            1 => replies::put_action(&mut bytes, words.iter().map(|_| -1)),
            _ => replies::put_action(&mut bytes, words),
        }
    }
    bytes
}

fn damaged(answer: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = answer.to_vec();
    for _ in 0..=random.below(3) {
        let at = random.below(bytes.len() as u32) as usize;
        let rest = &mut bytes[at..];
        let word = rest.len().min(4);
        match random.below(10) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, random.next_u32() as u8),
            2 => random.fill(rest),
            3 => rest[..word].fill(0xff),
            4..=6 => rest.iter_mut().take(1).for_each(|byte| *byte ^= 1 << random.below(8)),
            _ => rest.iter_mut().take(1).for_each(|byte| *byte = random.below(8) as u8),
        }
    }
    bytes
}

/// The host's end of a match, with each bot's copy of its view.
#[derive(Clone)]
pub struct Host {
    pub step: Step,
    /// By seat: the copies of the shared page and of its own.
    copies: Vec<[PageCopy; 2]>,
}

#[derive(Clone)]
struct PageCopy {
    bytes: Vec<u8>,
    seen: Option<u64>,
}

impl Host {
    pub fn new(schema: &Schema, seats: usize) -> Host {
        let copy = |part| PageCopy { bytes: vec![0; schema.layout(part).size], seen: None };
        Host { step: Step::new(schema, seats), copies: vec![[Part::Shared, Part::Own].map(copy); seats] }
    }

    /// Reads an answer. Panics if the reader accepts it and the step is not valid.
    pub fn read(&mut self, reader: &StepReader, answer: &[u8]) -> Result<(), &'static str> {
        let acted = self.step.acting.clone();
        let inspected = reader.read(answer, &mut self.step)?;
        assert!(inspected >= answer.len());

        let Step { acting, fouls, views, .. } = &self.step;
        let (schema, seats) = (reader.schema(), self.copies.len());
        let fouled: Vec<_> = fouls.0.iter().map(|(seat, _)| *seat).collect();
        assert!(are_distinct(acting) && acting.iter().all(|seat| seat.index() < seats), "acting: {acting:?}");
        assert!(are_distinct(&fouled) && fouled.iter().all(|seat| acted.contains(seat)), "fouled: {fouled:?}");
        check_page(schema, Part::Shared, &views.shared);
        let mut writer = json::ViewWriter::new(schema);
        for seat in Step::shown(acting, seats) {
            check_page(schema, Part::Own, views.of(seat));
            writer.write(views, seat, 0, &mut Vec::new());
            for (copy, page) in self.copies[seat.index()].iter_mut().zip([&views.shared, views.of(seat)]) {
                copy.seen = Some(page.update(&mut copy.bytes, copy.seen));
                assert!(copy.bytes == page.bytes(), "a bot's copy of the view differs from the host's");
            }
        }
        Ok(())
    }
}

fn are_distinct(seats: &[Seat]) -> bool {
    seats.iter().enumerate().all(|(position, seat)| !seats[..position].contains(seat))
}

fn word(bytes: &[u8], position: usize) -> usize {
    u32::from_le_bytes(bytes.as_chunks().0[position]) as usize
}

/// Checks all that a bot's bindings rely on: where each field is, how long it is, and what it holds.
fn check_page(schema: &Schema, part: Part, page: &Page) {
    let layout = schema.layout(part);
    assert_eq!(page.bytes().len(), layout.size);
    for (index, offset) in layout.offsets {
        let field = &schema.fields[index];
        let descriptor = |position| word(&page.bytes()[field.slot..], position);
        let (is_as_declared, count) = match field.shape {
            Shape::One => (true, 1),
            Shape::List { capacity } => (descriptor(0) == offset && descriptor(1) <= capacity, descriptor(1)),
            Shape::Array { len } => ([0, 1].map(descriptor) == [offset, len], len),
            Shape::Grid { width, height } => ([0, 1, 2].map(descriptor) == [offset, width, height], width * height),
        };
        assert!(is_as_declared, "the descriptor of `{}` is wrong", field.name);
        let mut items = page.bytes()[offset..].chunks(field.ty.size()).take(count);
        assert!(items.all(|item| is_value(&field.ty, item)), "`{}` holds what its type cannot", field.name);
    }
}

fn is_value(ty: &Type, bytes: &[u8]) -> bool {
    match ty {
        Type::Int | Type::Byte => true,
        Type::Bool => word(bytes, 0) < 2,
        Type::Choice(choice) => word(bytes, 0) < choice.variants.len(),
        Type::Record(record) => {
            record.members.iter().zip(bytes.chunks(4)).all(|(member, word)| is_value(&member.ty, word))
        }
        Type::Repeat { .. } => unreachable!("only an action repeats"),
    }
}
