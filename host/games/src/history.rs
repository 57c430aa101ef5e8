//! What earlier releases played. A replay or a results folder names its game's version, and must open for ever.

use crate::{blackfriday, current};
use arena_game_api::{Budgets, Fuel, Rulebook, rulebook};

/// Rules that have since changed so that their recorded matches would go otherwise. A version that rose for any other
/// reason needs no line here, as the next one plays its matches too.
fn retired() -> Vec<Box<dyn Rulebook>> {
    Vec::new()
}

/// The rules that play the matches of one version of a game. `None` if that version is yet to come.
pub fn rulebook_of(name: &str, version: u32) -> Option<Box<dyn Rulebook>> {
    oldest_since(retired().into_iter().chain(current::all()), name, version)
}

/// The same for a game that was played live, in real time.
pub fn live_rulebook_of(name: &str, version: u32) -> Option<Box<dyn Rulebook>> {
    oldest_since([rulebook::<blackfriday::live::Rerun>()], name, version)
}

fn oldest_since(
    rulebooks: impl IntoIterator<Item = Box<dyn Rulebook>>,
    name: &str,
    version: u32,
) -> Option<Box<dyn Rulebook>> {
    let candidates =
        rulebooks.into_iter().filter(|rules| rules.about().name == name && rules.about().version >= version);
    candidates.min_by_key(|rules| rules.about().version)
}

/// A game's default budgets in release 0.1.0, whose results and contests do not record the defaults that they had.
pub fn first_budgets(name: &str) -> Option<Budgets> {
    let (startup, turn, bank, mebibytes) = match name {
        "paint" | "duel" => (Fuel::millis(100), Fuel::millis(1), Fuel::millis(20), 32),
        "frequency" => (Fuel::millis(100), Fuel::micros(100), Fuel::millis(10), 32),
        "blackfriday" => (Fuel::millis(100), Fuel::millis(5), Fuel::millis(100), 32),
        "spiders" => (Fuel::millis(950), Fuel::millis(50), Fuel(0), 64),
        _ => return None,
    };
    Some(Budgets { startup, turn, bank, memory: mebibytes << 20 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_game_api::{About, RuleValues, Setup};

    struct Versioned(About);

    impl Rulebook for Versioned {
        fn about(&self) -> &About {
            &self.0
        }

        fn setup(&self, _: &RuleValues, _: usize) -> Result<Box<dyn Setup>, String> {
            Err("it is never played".into())
        }
    }

    #[test]
    fn a_match_is_played_by_the_oldest_rules_that_are_not_older_than_itself() {
        let rulebook = |(name, version)| -> Box<dyn Rulebook> {
            Box::new(Versioned(About { version, ..About::new(name, "", 2..=2) }))
        };
        let chosen = |version| {
            let rulebooks = [("go", 4), ("chess", 1), ("go", 2), ("chess", 9)].map(rulebook);
            oldest_since(rulebooks, "go", version).map(|rules| rules.about().version)
        };
        assert_eq!([1, 2, 3, 4, 5].map(chosen), [Some(2), Some(2), Some(4), Some(4), None]);
    }
}
