//! `arena completions`

use crate::failure::Result;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut commands: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut commands, "arena", &mut script);
        output::raw(&script)
    }
}
