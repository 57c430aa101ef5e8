//! Other ways to compile and run guests. None may change a result; tests compare digests across all of them.

use crate::Error;

/// Departures from the usual engine, for showing that results do not depend on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// Use Cranelift's optimiser on every module, or on none.
    pub optimise: Option<bool>,
    /// Have Cranelift make every NaN canonical, on top of the ones that instrumentation does.
    pub all_nans: bool,
    pub no_cow: bool,
    pub no_pool: bool,
    /// Use none of the processor's optional instructions.
    pub baseline: bool,
    /// Interpret, as wasmtime does on architectures that it has no compiler for.
    pub pulley: bool,
}

impl Tuning {
    pub const VARIABLE: &str = "ARENA_ENGINE";

    /// Reads a list such as `optimise,no-pool` from the environment, which a compiling child inherits.
    pub fn from_environment() -> Result<Tuning, Error> {
        let mut tuning = Tuning::default();
        for word in std::env::var(Self::VARIABLE).unwrap_or_default().split_terminator(',') {
            *match word.trim() {
                choice @ ("optimise" | "no-optimise") => {
                    tuning.optimise = Some(choice == "optimise");
                    continue;
                }
                "all-nans" => &mut tuning.all_nans,
                "no-cow" => &mut tuning.no_cow,
                "no-pool" => &mut tuning.no_pool,
                "baseline" => &mut tuning.baseline,
                "pulley" => &mut tuning.pulley,
                _ => {
                    let help = "list any of optimise, no-optimise, all-nans, no-cow, no-pool, baseline and pulley, or unset it";
                    return Err(Error::refused(format!("{} holds the unknown word `{word}`", Self::VARIABLE), help));
                }
            } = true;
        }
        Ok(tuning)
    }
}
