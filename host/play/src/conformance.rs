//! The suite that every game must pass, built in or plugin. It needs no bots: it plays random actions and faults.

use crate::doors::stdio::Translator;
use crate::{Error, Game, Result, Seed, Table};
use arena_game_api::{FaultKind, Placing, Random, Referee, RuleValues, Seat, Step, json, replies};

/// One match for each: from no faults, so that it can go far, to nothing but faults.
const FAULT_PERCENTS: [u32; 6] = [0, 0, 1, 10, 50, 100];
/// Writing and drawing every step of a long match would take most of the time, so later ones are sampled.
const STEPS_IN_FULL: u64 = 200;
const SAMPLE_EVERY: u64 = 97;

/// What was played in checking one number of seats.
#[derive(Debug, serde::Serialize)]
pub struct Checked {
    pub seats: usize,
    pub matches: u64,
    pub moves: u64,
}

/// Checks the game at its fewest seats and at a few more.
pub fn check(game: &Game, rules: &RuleValues) -> Result<Vec<Checked>> {
    let (fewest, most) = game.about().seats.clone().into_inner();
    let mut sizes = vec![fewest, (fewest + 3).min(most)];
    sizes.dedup();
    let check_size = |seats| {
        let table = game.table(rules, seats)?;
        if table.schema().marker() != game.smallest_table()?.schema().marker() {
            return Err(Error::Nonconforming(
                "the view's fields depend on the rules or the seats; only their sizes may".into(),
            ));
        }
        let play = |number| {
            check_match(&table, number).map_err(|error| {
                let faults = FAULT_PERCENTS[number];
                Error::Nonconforming(format!("with {seats} seats, playing at random with {faults}% faults: {error}"))
            })
        };
        Ok(Checked {
            seats,
            matches: FAULT_PERCENTS.len() as u64,
            moves: (0..FAULT_PERCENTS.len()).map(play).sum::<Result<_>>()?,
        })
    };
    sizes.into_iter().map(check_size).collect()
}

/// One twin of a match, and the replies that it is about to be given.
struct Twin<'a> {
    referee: Box<dyn Referee + 'a>,
    step: Step,
    replies: Vec<u8>,
}

/// Plays three twins in step: two are given the same actions, and the third the same through the text door.
fn check_match(table: &Table, number: usize) -> Result<u64> {
    let seed = Seed::from_text("conformance").for_match(number as u64);
    let mut random = Random::new(seed.for_seat(Seat(0)));
    let start = || -> Result<_> {
        Ok(Twin {
            referee: table.setup.start(seed.for_game())?,
            step: Step::new(table.schema(), table.seats),
            replies: Vec::new(),
        })
    };
    let mut twins = [start()?, start()?, start()?];
    let mut translator = Translator::new(table);
    let fault_percent = FAULT_PERCENTS[number];
    let mut moves = 0;
    for steps in 0.. {
        let turn_before = twins[0].step.turn;
        for twin in &mut twins {
            twin.referee.advance(&std::mem::take(&mut twin.replies), &mut twin.step)?;
        }
        let [first, second, by_text] = &mut twins;
        let fail = |what: &str| Error::Nonconforming(format!("turn {turn_before}: {what}"));
        let in_full = steps < STEPS_IN_FULL || steps % SAMPLE_EVERY == 0 || first.step.acting.is_empty();
        if first.step.turn < turn_before.max(1) {
            return Err(fail("turn numbers must start from 1 and never fall"));
        }
        if !agree(first, second, in_full)? || (in_full && first.referee.scene(None)? != second.referee.scene(None)?) {
            return Err(fail("the same seed and actions gave two different matches"));
        }
        if !agree(first, by_text, in_full)? {
            return Err(fail("the same actions as text gave a different match"));
        }
        if first.step.acting.is_empty() {
            break;
        }
        for seat in first.step.acting.clone() {
            if in_full {
                first.referee.scene(Some(seat))?;
                let input = translator.prepare(&mut *first.referee, &first.step.views, seat, steps, steps == 0)?;
                if !input.ends_with(b"\n") {
                    return Err(fail("a seat's text does not end with a line end"));
                }
            }
            let (direct, as_text) = random_reply(table, &mut random, fault_percent)?;
            first.replies.extend_from_slice(&direct);
            second.replies.extend_from_slice(&direct);
            by_text.replies.extend_from_slice(&as_text);
            moves += 1;
        }
    }
    Placing::check(&twins[0].referee.outcome()?, table.seats)?;
    twins[0].referee.public_numbers()?;
    Ok(moves)
}

fn agree(a: &mut Twin, b: &mut Twin, in_full: bool) -> Result<bool> {
    let fouled = |step: &Step| step.fouls.0.iter().map(|(seat, _)| *seat).collect::<Vec<_>>();
    let (x, y) = (&a.step, &b.step);
    let same_views = x.views.shared.bytes() == y.views.shared.bytes()
        && x.views.own.iter().zip(&y.views.own).all(|(x, y)| x.bytes() == y.bytes());
    Ok((x.turn, &x.acting, fouled(x)) == (y.turn, &y.acting, fouled(y))
        && same_views
        && (!in_full || a.referee.outcome()? == b.referee.outcome()?))
}

/// A reply as the turn exports would give it, and as it arrives through the text door.
fn random_reply(table: &Table, random: &mut Random, fault_percent: u32) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut direct, mut as_text) = (Vec::new(), Vec::new());
    if random.below(100) < fault_percent {
        replies::put_fault(&mut direct, FaultKind::ALL[random.below(FaultKind::ALL.len() as u32) as usize]);
        return Ok((direct.clone(), direct));
    }
    let integer = |random: &mut Random| match random.below(20) {
        0 => [i32::MIN, i32::MAX, -1][random.below(3) as usize],
        1..5 => random.below(20_000) as i32,
        _ => random.below(20) as i32,
    };
    let (action, mut words) = (&table.schema().action, Vec::new());
    action.sample(random, &integer, &mut words);
    replies::put_action(&mut direct, words.iter().copied());
    if table.game.about().reply_lines.is_some() {
        replies::put_text(&mut as_text, &table.setup.reply_text(&words)?);
    } else {
        let mut line = Vec::new();
        json::write_action(action, &words, &mut line);
        json::read_action(action, &line, &mut words).map_err(Error::Nonconforming)?;
        replies::put_action(&mut as_text, words);
    }
    Ok((direct, as_text))
}
