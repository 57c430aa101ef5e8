//! A bot that has been admitted, and the door that it uses.

use crate::doors::exports;
use crate::{Digest, Error, Limits, Quantity, Result, Table};
use arena_game_api::Schema;
use arena_sandbox::{Program, Sandbox};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A module, and for an interpreter the script that it runs.
#[derive(Clone, Debug)]
pub struct BotCode {
    pub module: Arc<[u8]>,
    pub script: Option<Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    Exports,
    Stdio,
}

#[derive(Clone)]
pub struct Bot {
    pub code: BotCode,
    /// The hash of the module's binary form.
    pub module: Digest,
    pub script: Option<Digest>,
    pub door: Door,
    /// The door that the module's exports choose.
    own_door: Door,
    pub(crate) program: Program,
    pub(crate) has_finish: bool,
}

impl Bot {
    /// `name` is for messages. With `profiled`, its [`Detail`](crate::Detail) counts fuel by function.
    pub fn load(sandbox: &Sandbox, name: &str, module: &[u8], profiled: bool) -> Result<Bot> {
        let load = || {
            let wasm = arena_sandbox::binary_form(module)?;
            let program = sandbox.load(&wasm, profiled)?;
            let exports = (program.has_export(exports::TURN, 3, 0)?, program.has_export(exports::BLOCK, 1, 1)?);
            let door = match exports {
                (true, true) => Door::Exports,
                (false, _) if program.has_export("_start", 0, 0)? => Door::Stdio,
                _ => {
                    return Err(arena_sandbox::Error::refused(
                        "is not a bot: it exports neither `arena_turn` with `arena_block`, nor `_start`",
                        "build it with an SDK or as a WASI command; see docs/bots.md",
                    ));
                }
            };
            let has_finish = program.has_export(exports::FINISH, 5, 0)?;
            Ok(Bot {
                module: Digest(program.hash),
                script: None,
                code: BotCode { module: wasm.into(), script: None },
                door,
                own_door: door,
                program,
                has_finish,
            })
        };
        load().map_err(|error| Error::loading(name, error))
    }

    /// The same interpreter, running `script`. One that has both doors uses the door that the script asks for.
    pub fn with_script(&self, script: Option<Arc<[u8]>>) -> Bot {
        let is_program = self.program.has_export("_start", 0, 0).unwrap_or(false)
            && script.as_deref().is_some_and(crate::script::reads_standard_input);
        let door = if is_program { Door::Stdio } else { self.own_door };
        let (digest, code) = (script.as_deref().map(Digest::of), BotCode { script, ..self.code.clone() });
        Bot { script: digest, code, door, ..self.clone() }
    }

    /// Refuses a bot that could only lose for a reason that its author would want to hear.
    pub fn check_fit(&self, name: &str, table: &Table, limits: &Limits) -> Result<()> {
        let marker = table.schema().marker();
        if let Some(other) =
            self.program.exports().find(|export| export.starts_with(Schema::MARKER_PREFIX) && *export != marker)
        {
            let built_for =
                other[Schema::MARKER_PREFIX.len()..].rsplit_once('_').map_or("another game", |(game, _)| game);
            let game = &table.game.id.name;
            let built_for = if built_for == game {
                format!("another version of {game}")
            } else {
                format!("{built_for:.64}, not {game}")
            };
            return Err(Error::input(format!("{name} was built for {built_for}"), "build it again for this game"));
        }
        if self.program.initial_memory() > limits.memory {
            let [needs, limit] = [self.program.initial_memory(), limits.memory].map(Quantity::show_bytes);
            let help = "link it with a smaller stack or initial memory, or raise `limits.memory`";
            return Err(Error::input(format!("{name} starts with {needs} of memory, and the limit is {limit}"), help));
        }
        Ok(())
    }

    /// An interpreter names its language with an empty export.
    pub fn is_interpreter_of(&self, language: &str) -> bool {
        self.program.exports().any(|export| export.strip_prefix("arena_interprets_") == Some(language))
    }

    /// None for a script, as its interpreter's say nothing of it.
    pub fn imports(&self) -> Vec<String> {
        self.program.imports().filter(|_| self.script.is_none()).collect()
    }

    /// Whether it imports any call that reaches storage.
    pub fn can_store(&self) -> bool {
        self.program.can_store()
    }
}
