//! What a starter plays. A schema does not say which actions are legal, so the referee is asked.

use crate::error::Error;
use arena_game_api::schema::{Shape, Type};
use arena_game_api::{Broken, Random, Schema, Setup, Step, replies};

const CANDIDATES: u32 = 200;
const MAX_STEPS: usize = 2000;
const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    /// The action is a plain choice, and any variant will do.
    Random,
    /// The words of an action to repeat.
    Fixed(Vec<i32>),
}

impl Opening {
    /// One that draws no fouls in a trial match, or else the one that lasts longest before it does.
    pub fn find(setup: &dyn Setup, seats: usize) -> Result<Opening, Error> {
        let action = &setup.schema().action;
        let mut random = Random::new([0; 32]);
        let mut sample = |bound: u32| {
            let mut words = Vec::new();
            action.sample(&mut random, &|random| random.below(bound) as i32, &mut words);
            words
        };
        let trial =
            |play: &mut dyn FnMut() -> Vec<i32>| first_foul(setup, seats, play).map_err(|Broken(why)| Error::Game(why));
        if matches!(action, Type::Choice(choice) if choice.is_plain()) && trial(&mut || sample(1))?.is_none() {
            return Ok(Opening::Random);
        }
        let mut best = (0, vec![0; action.words()]);
        for tried in 0..CANDIDATES {
            // Small numbers are the likeliest to be legal, and the plainest to read.
            let words = if tried == 0 { best.1.clone() } else { sample(1 + tried * tried / 200) };
            match trial(&mut || words.clone())? {
                None => return Ok(Opening::Fixed(words)),
                Some(step) if step > best.0 => best = (step, words),
                Some(_) => {}
            }
        }
        Ok(Opening::Fixed(best.1))
    }

    /// The name of the map, if this would walk `me` in a straight line across one. Its open cells are taken to be 0.
    pub(crate) fn crosses<'a>(&self, schema: &'a Schema) -> Option<&'a str> {
        let me = schema.fields.iter().find(|field| field.name == "me" && field.shape == Shape::One)?;
        let (Opening::Fixed(words), Type::Choice(action), Type::Record(me)) = (self, &schema.action, &me.ty) else {
            return None;
        };
        let has_place =
            ["x", "y"].iter().all(|axis| me.members.iter().any(|it| it.name == *axis && it.ty == Type::Int));
        let has_steps =
            action.is_plain() && DIRECTIONS.iter().all(|step| action.variants.iter().any(|it| it.name == *step));
        let is_step = DIRECTIONS.contains(&action.variants[words[0] as usize].name.as_str());
        let map = schema.fields.iter().find(|it| it.ty == Type::Byte && matches!(it.shape, Shape::Grid { .. }))?;
        (has_place && has_steps && is_step).then_some(&map.name)
    }
}

/// The step of the first foul in a match in which `play` acts for every seat.
fn first_foul(setup: &dyn Setup, seats: usize, play: &mut dyn FnMut() -> Vec<i32>) -> Result<Option<usize>, Broken> {
    let mut referee = setup.start([0; 32])?;
    let (mut step, mut bytes) = (Step::new(setup.schema(), seats), Vec::new());
    for count in 0..MAX_STEPS {
        referee.advance(&bytes, &mut step)?;
        if !step.fouls.0.is_empty() {
            return Ok(Some(count));
        }
        if step.acting.is_empty() {
            break;
        }
        bytes.clear();
        step.acting.iter().for_each(|_| replies::put_action(&mut bytes, play()));
    }
    Ok(None)
}
