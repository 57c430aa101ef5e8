//! Other ways to compile and run guests. None may change a result; tests compare digests across all of them.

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

/// A word in [`Tuning::VARIABLE`] that is not one of [`Tuning::WORDS`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the variable {} holds the unknown word `{word}`", Tuning::VARIABLE)]
pub struct UnknownTuning {
    pub word: String,
}

impl Tuning {
    pub const VARIABLE: &str = "ARENA_ENGINE";
    /// What [`Self::VARIABLE`] may list.
    pub const WORDS: &[&str] = &["optimise", "no-optimise", "all-nans", "no-cow", "no-pool", "baseline", "pulley"];

    /// Reads a list such as `optimise,no-pool` from the environment, which a compiling child inherits.
    pub fn from_environment() -> Result<Tuning, UnknownTuning> {
        Tuning::from_list(&std::env::var(Self::VARIABLE).unwrap_or_default())
    }

    fn from_list(list: &str) -> Result<Tuning, UnknownTuning> {
        let mut tuning = Tuning::default();
        for word in list.split_terminator(',') {
            match word.trim() {
                "optimise" => tuning.optimise = Some(true),
                "no-optimise" => tuning.optimise = Some(false),
                "all-nans" => tuning.all_nans = true,
                "no-cow" => tuning.no_cow = true,
                "no-pool" => tuning.no_pool = true,
                "baseline" => tuning.baseline = true,
                "pulley" => tuning.pulley = true,
                _ => return Err(UnknownTuning { word: word.into() }),
            }
        }
        Ok(tuning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_accepted_and_the_last_on_optimising_counts() {
        let all = Tuning::from_list(&Tuning::WORDS.join(", ")).unwrap();
        assert!(all.all_nans && all.no_cow && all.no_pool && all.baseline && all.pulley);
        assert_eq!(all.optimise, Some(false));
        assert_eq!(Tuning::from_list("no-optimise,optimise").unwrap().optimise, Some(true));
    }

    #[test]
    fn an_unknown_word_is_named_with_the_variable() {
        let error = Tuning::from_list("no-cow,turbo").unwrap_err();
        assert_eq!(error.to_string(), "the variable ARENA_ENGINE holds the unknown word `turbo`");
    }
}
