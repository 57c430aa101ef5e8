//! The host's end of a game plugin. The referee is a guest like any other, with limits of its own, and each match has
//! a fresh one.

use crate::{Error, Flaw};
use arena_game_api::plugin::{BUFFER, Choices, ENTRY, Request, StepReader};
use arena_game_api::{About, Broken, Fuel, Placing, Referee, RuleValues, Rulebook, Scene, Schema, Seat, Setup, Step};
use arena_sandbox::{
    Allowance, Export, Grant, Guard, Program, Reactor, Sandbox, Settings, SharedServices, Stop, Storage,
};
use serde::de::DeserializeOwned;
use std::time::Duration;

const FUEL_PER_REQUEST: Fuel = Fuel::millis(1_000);
const FUEL_PER_MATCH: Fuel = Fuel::millis(60_000);
const MEMORY: u64 = 256 << 20;
const MOVES_PER_MATCH: usize = 30_000_000;
const MAX_ANSWER: usize = 64 << 20;

pub struct Plugin {
    program: Program,
    about: About,
}

impl Plugin {
    pub fn load(label: &str, wasm: &[u8], settings: &Settings) -> Result<Plugin, Error> {
        let program = Sandbox::new(settings)
            .and_then(|sandbox| sandbox.load(wasm, false))
            .map_err(|error| Error::loading(label, error))?;
        let unfit = |why: &str| Error::unfit(label, Flaw::NotAPlugin(why.into()));
        if !program.exports().any(|export| export == ENTRY) {
            return Err(unfit(&format!("it does not export `{ENTRY}`")));
        }
        if program.initial_memory() > MEMORY {
            return Err(unfit(&format!("it starts with more than {} MiB of memory", MEMORY >> 20)));
        }
        let about: About = Link::open(&program)
            .and_then(|mut link| link.ask_for(Request::About, &[]))
            .map_err(|Broken(why)| unfit(&why))?;
        if about.seats.is_empty() || *about.seats.start() < 1 || *about.seats.end() > Seat::MAX_COUNT {
            return Err(unfit("its seats must be a range within 1 to 255"));
        }
        if about.reply_lines == Some(0) {
            return Err(unfit("a reply must have at least one line"));
        }
        Ok(Plugin { program, about })
    }
}

impl Rulebook for Plugin {
    fn about(&self) -> &About {
        &self.about
    }

    fn setup(&self, rules: &RuleValues, seats: usize) -> Result<Box<dyn Setup>, String> {
        let choices = serde_json::to_vec(&Choices { rules: rules.clone(), seats }).expect("plain data");
        let answer = Link::open(&self.program)
            .and_then(|mut link| link.ask_for::<Result<Schema, String>>(Request::Schema, &choices));
        let schema = answer.map_err(|broken| Error::from(broken).to_string())??;
        schema.validate()?;
        if schema.game != self.about.name {
            return Err("the plugin's schema is for another game".into());
        }
        Ok(Box::new(PluginSetup { program: self.program.clone(), choices, seats, reader: StepReader::new(schema) }))
    }
}

struct PluginSetup {
    program: Program,
    choices: Vec<u8>,
    seats: usize,
    reader: StepReader,
}

impl Setup for PluginSetup {
    fn schema(&self) -> &Schema {
        self.reader.schema()
    }

    fn start(&self, seed: [u8; 32]) -> Result<Box<dyn Referee + '_>, Broken> {
        let mut link = Link::open(&self.program)?;
        link.ask(Request::Start, &[&seed, self.choices.as_slice()].concat())?;
        Ok(Box::new(PluginReferee { setup: self, link, moves: 0 }))
    }

    fn reply_text(&self, words: &[i32]) -> Result<Vec<u8>, Broken> {
        let argument = format!("[{},{words:?}]", String::from_utf8_lossy(&self.choices));
        Ok(Link::open(&self.program)?.ask(Request::ReplyText, argument.as_bytes())?.to_vec())
    }
}

struct PluginReferee<'a> {
    setup: &'a PluginSetup,
    link: Link,
    moves: usize,
}

impl Referee for PluginReferee<'_> {
    fn advance(&mut self, replies: &[u8], step: &mut Step) -> Result<(), Broken> {
        let answer = self.link.ask(Request::Advance, replies)?;
        let inspected = self.setup.reader.read(answer, step).map_err(|why| Broken(why.into()))?;
        self.link.spent_on_rules += Fuel(inspected as u64);
        self.moves += step.acting.len();
        if self.moves > MOVES_PER_MATCH || self.link.spent_on_rules > FUEL_PER_MATCH {
            return Err(Broken(format!(
                "the match was not over after {MOVES_PER_MATCH} moves or {FUEL_PER_MATCH} of its fuel"
            )));
        }
        Ok(())
    }

    fn input(&mut self, seat: Seat, first: bool, text: &mut Vec<u8>) -> Result<(), Broken> {
        text.extend_from_slice(self.link.ask(Request::Input, &[seat.0, first.into()])?);
        Ok(())
    }

    fn outcome(&mut self) -> Result<Vec<Placing>, Broken> {
        let outcome: Vec<Placing> = self.link.ask_for(Request::Outcome, &[])?;
        Placing::check(&outcome, self.setup.seats)?;
        Ok(outcome)
    }

    fn public_numbers(&mut self) -> Result<Vec<usize>, Broken> {
        let numbers: Vec<usize> = self.link.ask_for(Request::PublicNumbers, &[])?;
        if numbers.len() != self.setup.seats || !(0..numbers.len()).all(|number| numbers.contains(&number)) {
            return Err(Broken("its public numbers must be the seats' numbers, in any order".into()));
        }
        Ok(numbers)
    }

    fn scene(&mut self, viewer: Option<Seat>) -> Result<Scene, Broken> {
        self.link.ask_for(Request::Scene, viewer.map(|seat| seat.0).as_slice())
    }
}

/// A running plugin.
struct Link {
    reactor: Reactor,
    services: SharedServices,
    entry: Export<(u32, u32), u64>,
    lend: Export<u32, u32>,
    buffer: std::ops::Range<usize>,
    spent: Fuel,
    /// Without scenes, so that watching a match cannot change whether it ends.
    spent_on_rules: Fuel,
}

impl Link {
    fn open(program: &Program) -> Result<Link, Broken> {
        let services = SharedServices::new(Grant {
            seed: [0; 32],
            memory: MEMORY,
            log: 1,
            storage: Storage::default(),
            guard: Guard::new(Duration::from_secs(10)),
            schema: Default::default(),
            script: None,
        });
        let allowance = Allowance { budget: FUEL_PER_REQUEST, clock: Fuel(0) };
        let mut reactor = Reactor::start(program, &services, allowance).map_err(|stop| broken(stop, &services))?;
        let wrong_type = |_| Broken(format!("`{ENTRY}` or `{BUFFER}` is missing or has the wrong type"));
        let (entry, lend) = (reactor.export(ENTRY).map_err(wrong_type)?, reactor.export(BUFFER).map_err(wrong_type)?);
        Ok(Link { reactor, services, entry, lend, buffer: 0..0, spent: Fuel(0), spent_on_rules: Fuel(0) })
    }

    fn ask(&mut self, request: Request, argument: &[u8]) -> Result<&[u8], Broken> {
        let outside = || Broken("it gave an address outside its memory".into());
        self.reactor.begin(Allowance { budget: FUEL_PER_REQUEST, clock: self.spent });
        if argument.len() > self.buffer.len() {
            let len = argument.len().next_power_of_two();
            let start =
                self.reactor.call(&self.lend, len as u32).map_err(|stop| broken(stop, &self.services))? as usize;
            self.buffer = start..start + len;
        }
        self.reactor.memory().get_mut(self.buffer.clone()).ok_or_else(outside)?[..argument.len()]
            .copy_from_slice(argument);
        let answer = self.reactor.call(&self.entry, (request as u32, argument.len() as u32));
        let (answer, spent) =
            answer.and_then(|answer| Ok((answer, self.reactor.end()?))).map_err(|stop| broken(stop, &self.services))?;
        self.spent += spent;
        if matches!(request, Request::Advance | Request::Input) {
            self.spent_on_rules += spent;
        }
        let (start, len) = ((answer >> 32) as usize, answer as u32 as usize);
        if len > MAX_ANSWER {
            return Err(Broken(format!("its answer is over the limit of {} MiB", MAX_ANSWER >> 20)));
        }
        self.reactor.memory().get(start..start + len).ok_or_else(outside)
    }

    fn ask_for<T: DeserializeOwned>(&mut self, request: Request, argument: &[u8]) -> Result<T, Broken> {
        serde_json::from_slice(self.ask(request, argument)?)
            .map_err(|why| Broken(format!("its answer to {request:?} is malformed: {why}")))
    }
}

#[cold]
fn broken(stop: Stop, services: &SharedServices) -> Broken {
    let mut lines = vec![stop.to_string()];
    lines.extend(services.lock().log.last_lines(5));
    if let Stop::Fault(fault) = stop {
        lines.extend(fault.backtrace.iter().take(12).map(|function| format!("in {function}")));
    }
    Broken(lines.join("\n    "))
}
