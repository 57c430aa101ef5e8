//! `arena completions`

use crate::output;
use arena_play::Result;
use clap::CommandFactory;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Command::command(), "arena", &mut script);
        output::raw(&script)
    }
}
