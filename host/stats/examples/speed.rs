//! Times the statistics of large tournaments: `cargo run -p arena-stats --example speed`.

use std::convert::Infallible;
use std::time::Instant;

use arena_stats::{Seated, Tally};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

fn main() {
    let everyone =
        |seats: usize, matches| (0..matches).flat_map(move |first| (first..first + seats).map(move |i| i % seats));
    let pairs = |entries| (0..entries).flat_map(|a| (0..a).flat_map(move |b| [a, b]));
    time("1,000,000 matches of 2 seats", 2, 2, 8, everyone(2, 1_000_000));
    time("round robin of 500", 500, 2, 1000, pairs(500));
    time("round robin of 500, no upsets", 500, 2, 1, pairs(500));
    time("10,000 matches of 60 seats", 60, 60, 200, everyone(60, 10_000));
    time("1,000 matches of 255 seats", 255, 255, 1000, everyone(255, 1000));
    time("round robin of 2,000", 2000, 2, 4000, pairs(2000));
}

/// An entry scores its own number and up to `luck` more.
fn time(name: &str, entries: usize, seats: usize, luck: u32, seating: impl Iterator<Item = usize>) {
    let mut dice = ChaCha8Rng::seed_from_u64(0);
    let seat = |entry| {
        let score = entry as u32 + dice.next_u32() % luck;
        Seated { entry, rank: 10_000 - score, merit: score.into(), won: false }
    };
    let results: Vec<Seated> = seating.map(seat).collect();

    let start = Instant::now();
    let mut tally = Tally::new(entries);
    results.chunks(seats).for_each(|seats| tally.add(seats));
    let Ok(summary) = tally.finish(|add| {
        results.chunks(seats).for_each(add);
        Ok::<_, Infallible>(())
    });
    std::hint::black_box(summary);
    println!("{name:32}{:6.2} s", start.elapsed().as_secs_f64());
}
