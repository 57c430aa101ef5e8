//! A bot that has been admitted, with the limits that it was admitted under and the door that it uses.

use crate::doors::exports;
use crate::{Code, Error, Fingerprint, Flaw, Limits, Result, Table, script};
use arena_game_api::Schema;
use arena_sandbox::Program;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Exports,
    Stdio,
}

#[derive(Clone)]
pub struct Bot {
    pub(crate) code: Code,
    pub(crate) limits: Limits,
    pub(crate) door: Door,
    pub(crate) program: Program,
    pub(crate) has_finish: bool,
}

impl Bot {
    /// Refuses a bot that could only lose, for a reason that its author would want to hear.
    pub(crate) fn new(code: &Code, program: Program, table: &Table, limits: Limits) -> Result<Bot> {
        let unfit = |flaw| Error::unfit(&code.label, flaw);
        let has_export = |name, parameters, results| {
            program.has_export(name, parameters, results).map_err(|error| Error::loading(&code.label, error))
        };
        // An interpreter that has both doors uses the one that the script asks for.
        let asks_for_input = code.script.as_deref().is_some_and(script::reads_standard_input);
        let door = match (has_export(exports::TURN, 3, 0)?, has_export(exports::BLOCK, 1, 1)?) {
            (true, true) if asks_for_input && has_export("_start", 0, 0).unwrap_or(false) => Door::Stdio,
            (true, true) => Door::Exports,
            (false, _) if has_export("_start", 0, 0)? => Door::Stdio,
            _ => return Err(unfit(Flaw::NotABot)),
        };
        let has_finish = has_export(exports::FINISH, 5, 0)?;
        check_game(&program, table).map_err(unfit)?;
        if program.initial_memory() > limits.memory {
            return Err(unfit(Flaw::TooMuchMemory { needs: program.initial_memory(), limit: limits.memory }));
        }
        Ok(Bot { code: code.clone(), limits, door, program, has_finish })
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn name(&self) -> &str {
        &self.code.name
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn door(&self) -> Door {
        self.door
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new(&self.code, self.limits)
    }

    /// Whether it imports any call that reaches storage.
    pub fn can_store(&self) -> bool {
        self.program.can_store()
    }

    /// None for a script, as its interpreter's say nothing of it.
    pub fn imports(&self) -> Vec<String> {
        self.program.imports().filter(|_| self.code.script.is_none()).collect()
    }
}

/// A bot that was built with bindings has an export that names the schema that they were made from.
fn check_game(program: &Program, table: &Table) -> Result<(), Flaw> {
    let marker = table.schema().marker();
    let mut others = program.exports().filter(|export| *export != marker);
    let Some(other) = others.find_map(|export| export.strip_prefix(Schema::MARKER_PREFIX)) else { return Ok(()) };
    let game = table.game.id.name.clone();
    match other.rsplit_once('_').map_or("another game", |(built_for, _)| built_for) {
        built_for if built_for == game => Err(Flaw::OtherVersion { game }),
        built_for => Err(Flaw::OtherGame { built_for: built_for.into(), game }),
    }
}
