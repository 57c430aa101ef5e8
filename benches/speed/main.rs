//! Arena's speed beside its baselines, measured in one run. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench --bench speed [-- SECTION...]`. The sections are listed in `main`, and each is given the time of a
//! pipe round trip. `final` runs only if it is named.

mod baselines;
mod commands;
mod compute;
mod doors;
mod games;
#[path = "../../tests/harness/mod.rs"]
mod harness;
#[path = "guests/kernels.rs"]
mod kernels;
mod measure;
mod sizes;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if baselines::act_as_child(&arguments) {
        return;
    }
    let round_trip = baselines::pipe_round_trip();
    println!("{:<64}{:>10}", "a pipe round trip", measure::time(round_trip));
    let sections = [
        ("paint", games::paint as fn(f64)),
        ("games", games::others),
        ("plugins", games::plugins),
        ("stdio", doors::stdio),
        ("languages", doors::languages),
        ("compute", compute::kernels),
        ("scripts", compute::scripts),
        ("matches", sizes::matches),
        ("entries", sizes::entries),
        ("modules", sizes::modules),
        ("storage", sizes::storage),
        ("commands", commands::all),
        ("final", games::the_final),
    ];
    for (name, section) in sections {
        if arguments.iter().any(|wanted| wanted == name) || (arguments.is_empty() && name != "final") {
            println!("\n{name}");
            section(round_trip);
        }
    }
}
