use super::*;
use arena_game_api::{FaultKind, Step, replies, rulebook};

fn duel(hp: [i32; 2]) -> Duel {
    let mut game = Duel::start(&Rules { vengeance: true, coin_toss: false }, 2, Random::new([1; 32]));
    game.fighters = hp.map(|hp| Fighter { hp, ..Fighter::FRESH });
    game
}

/// Plays a turn in which the attacks hit for these rolls, which must all be used.
fn play(game: &mut Duel, tactic: Tactic, vengeance: bool, rolls: &[i32]) -> [i32; 2] {
    let mut rolls = rolls.iter();
    game.take_turn(Play { tactic, vengeance }, |_, _| Some(*rolls.next().unwrap())).unwrap();
    assert_eq!(rolls.next(), None);
    game.fighters.map(|fighter| fighter.hp)
}

fn results(game: &Duel) -> Vec<(u32, bool)> {
    game.outcome().iter().map(|placing| (placing.rank, placing.won)).collect()
}

#[test]
fn the_axe_hits_harder_at_low_health() {
    let damage = [99, 80, 50, 25, 10, 1].map(|hp| [20, 43, 44].map(|roll| axe_damage(roll, hp)));
    assert_eq!(damage, [[20, 43, 44], [23, 51, 52], [29, 63, 65], [34, 74, 76], [37, 80, 82], [39, 84, 86]]);
}

#[test]
fn the_odds_follow_from_the_combat_formulas() {
    let level = |prayer: u32, style: u32| 99 * prayer / 100 + 8 + style;
    let attack = |accuracy: u32, defence: u32, strength: u32, accurate: bool| Attack {
        hits: level(120, if accurate { 3 } else { 0 }) * (accuracy + 64),
        out_of: 2 * (level(125, 3) * (defence + 64) + 1),
        max_roll: (strength + 320) / 640,
    };
    assert_eq!(attack(125, 284, level(123, 0) * (150 + 64), true), Attack::CHOP);
    assert_eq!(attack(125, 284, level(123, 3) * (150 + 64), false), Attack::HACK);
    assert_eq!(attack(29, 286, level(123, 3) * (30 + 64), true), Attack::KNIFE);
}

#[test]
fn swings_deal_their_mean_damage() {
    let mut dice = Random::new([2; 32]);
    for (swing, mean) in [(Attack::CHOP, 5.620), (Attack::HACK, 5.617)] {
        let total: i32 = (0..1_000_000).filter_map(|_| swing.roll(&mut dice)).sum();
        // Four standard errors.
        assert!((f64::from(total) / 1e6 - mean).abs() < 0.046, "{total}");
    }
}

#[test]
fn meals_heal_up_to_the_cap() {
    let mut game = duel([50, 70]);
    assert_eq!(play(&mut game, Tactic::Combo, false, &[]), [88, 70]);
    assert_eq!(play(&mut game, Tactic::Shark, false, &[]), [88, 90]);
    assert_eq!(play(&mut game, Tactic::Shark, false, &[]), [99, 90]);
    assert_eq!(game.fighters[0], Fighter { hp: 99, sharks: 4, karambwans: 1, throws: 4 });
}

#[test]
fn knives_are_unscaled_and_cannot_kill_but_the_axe_can() {
    let mut game = duel([1, 25]);
    assert_eq!(play(&mut game, Tactic::KnivesHack, false, &[19, 19, 1]), [1, 0]);
    assert_eq!(game.last.map(|last| (last.knives, last.axe)), Some(([Some(19), Some(5)], Some(1))));
    assert_eq!(game.fighters[0].throws, 3);
    assert_eq!(results(&game), [(1, true), (2, false)]);
}

#[test]
fn a_fault_or_an_unavailable_action_is_played_as_a_chop() {
    let combo = Reply::Action(Play { tactic: Tactic::Combo, vengeance: false });
    let spell = Reply::Action(Play { tactic: Tactic::Shark, vengeance: true });
    for (reply, foul) in [(combo, 1), (spell, 1), (Reply::Fault(FaultKind::Trap), 0)] {
        let mut game = Duel::start(&Rules::default(), 2, Random::new([3; 32]));
        game.fighters[0].karambwans = 0;
        let mut fouls = Fouls::default();
        game.apply(&[(Seat(0), reply)], &mut fouls);
        assert_eq!((game.last.unwrap().play, game.fighters[0].sharks, fouls.0.len()), (Duel::CHOP, 6, foul));
    }
}

#[test]
fn vengeance_waits_for_damage_and_returns_three_quarters_once() {
    let mut game = duel([99, 99]);
    play(&mut game, Tactic::Chop, true, &[0]);
    // The axe is scaled by the 85 hp that the rebound leaves.
    assert_eq!(play(&mut game, Tactic::KnivesChop, false, &[0, 19, 40]), [35, 85]);
    assert!(game.afford(Play { tactic: Tactic::Chop, vengeance: true }).is_err());
}

#[test]
fn a_rebound_is_at_least_one_and_ends_the_turn_if_it_kills() {
    let mut game = duel([99, 1]);
    play(&mut game, Tactic::Shark, true, &[]);
    assert_eq!(play(&mut game, Tactic::KnivesChop, false, &[1]), [98, 0]);
    assert_eq!(results(&game), [(1, true), (2, false)]);
}

#[test]
fn a_rebound_counts_only_hp_lost_and_two_deaths_draw() {
    for (hp, left, expected) in [(7, 1, [(2, false), (1, true)]), (6, 0, [(1, false); 2])] {
        let mut game = duel([8, hp]);
        play(&mut game, Tactic::Chop, true, &[0]);
        assert_eq!(play(&mut game, Tactic::Hack, false, &[44]), [0, left]);
        assert_eq!(results(&game), expected);
    }
}

#[test]
fn a_thousand_turns_are_a_draw_whatever_the_hp() {
    let mut game = duel([99, 1]);
    while !game.is_over() {
        play(&mut game, Tactic::Chop, false, &[0]);
    }
    assert_eq!((game.turn(), results(&game)), (1000, vec![(1, false); 2]));
}

#[test]
fn the_first_seat_starts_unless_a_coin_is_tossed() {
    let second_starts = |coin_toss| -> usize {
        let rules = Rules { coin_toss, vengeance: false };
        (0..=255).map(|seed| Duel::start(&rules, 2, Random::new([seed; 32])).mover).sum()
    };
    assert_eq!(second_starts(false), 0);
    assert!((100..156).contains(&second_starts(true)));
}

#[test]
fn the_opponent_cannot_see_that_vengeance_was_cast() {
    let rules = serde_json::json!({ "vengeance": true });
    let setup = rulebook::<Duel>().setup(rules.as_object().unwrap(), 2).unwrap();
    let [cast, not_cast] = [1, 0].map(|vengeance| {
        let (mut referee, mut step) = (setup.start([4; 32]).unwrap(), Step::new(setup.schema(), 2));
        referee.advance(&[], &mut step).unwrap();
        let mut reply = Vec::new();
        replies::put_action(&mut reply, [Tactic::Chop as i32, vengeance]);
        referee.advance(&reply, &mut step).unwrap();
        assert_eq!((step.acting, step.fouls.0.len()), (vec![Seat(1)], 0));
        [step.views.shared.bytes(), step.views.of(Seat(1)).bytes()].concat()
    });
    assert_eq!(cast, not_cast);
}
