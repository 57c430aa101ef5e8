//! The plugin's end. It panics at anything unexpected, which the host reports as a broken referee.

use super::{Choices, Request, wire};
use crate::{Referee, Rulebook, Seat, Setup, Step};
use serde::Serialize;

const REQUESTS: [Request; 9] = {
    use Request::*;
    [About, Schema, Start, Advance, Input, Outcome, PublicNumbers, Scene, ReplyText]
};

pub struct Guest {
    rulebook: Box<dyn Rulebook>,
    playing: Option<(Box<dyn Referee>, Step)>,
    argument: Vec<u8>,
    answer: Vec<u8>,
}

impl Guest {
    pub fn new(rulebook: Box<dyn Rulebook>) -> Guest {
        Guest { rulebook, playing: None, argument: Vec::new(), answer: Vec::new() }
    }

    pub fn buffer(&mut self, len: usize) -> &mut [u8] {
        self.argument.resize(len, 0);
        &mut self.argument
    }

    pub fn answer(&mut self, request: u32, len: usize) -> &[u8] {
        self.answer.clear();
        let Guest { rulebook, playing, argument, answer } = self;
        let argument = &argument[..len];
        let set_up = |choices: &Choices| rulebook.setup(&choices.rules, choices.seats);
        let done = match (REQUESTS[request as usize], playing.as_mut()) {
            (Request::Advance, Some((referee, step))) => {
                referee.advance(argument, step).map(|()| wire::write_step(step, answer))
            }
            (Request::Input, Some((referee, _))) => referee.input(Seat(argument[0]), argument[1] == 1, answer),
            (Request::Outcome, Some((referee, _))) => referee.outcome().map(|outcome| json(&outcome, answer)),
            (Request::PublicNumbers, Some((referee, _))) => {
                referee.public_numbers().map(|numbers| json(&numbers, answer))
            }
            (Request::Scene, Some((referee, _))) => {
                referee.scene(argument.first().copied().map(Seat)).map(|scene| json(&scene, answer))
            }
            (Request::About, _) => {
                json(rulebook.about(), answer);
                Ok(())
            }
            (Request::Schema, _) => {
                json(&set_up(&read(argument)).as_ref().map(|setup| setup.schema()), answer);
                Ok(())
            }
            (Request::Start, _) => {
                let (seed, choices) = argument.split_first_chunk().expect("a seed");
                let choices: Choices = read(choices);
                let setup: &'static dyn Setup = Box::leak(set_up(&choices).expect("accepted rules"));
                setup.start(*seed).map(|referee| *playing = Some((referee, Step::new(setup.schema(), choices.seats))))
            }
            (Request::ReplyText, _) => {
                let (choices, words): (Choices, Vec<i32>) = read(argument);
                set_up(&choices).expect("accepted rules").reply_text(&words).map(|text| *answer = text)
            }
            (_, None) => panic!("no match has been started"),
        };
        done.expect("a well-formed request");
        answer
    }
}

fn read<T: serde::de::DeserializeOwned>(json: &[u8]) -> T {
    serde_json::from_slice(json).expect("a well-formed request")
}

fn json(value: &impl Serialize, answer: &mut Vec<u8>) {
    serde_json::to_writer(answer, value).expect("plain data");
}
