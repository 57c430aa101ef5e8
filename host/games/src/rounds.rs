//! The limit on `rules.rounds`, for the games that have that rule.

pub fn check(rounds: u32) -> Result<(), String> {
    const MAX_ROUNDS: u32 = 100_000;
    match rounds {
        1..=MAX_ROUNDS => Ok(()),
        _ => Err(format!("`rules.rounds` must be from 1 to {MAX_ROUNDS}, not {rounds}")),
    }
}
