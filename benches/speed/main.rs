//! Arena's speed beside its baselines, measured in one run. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench --bench speed [-- SECTION...]`. The sections are listed in `main`; `final` runs only if it is named.

mod baselines;
mod compute;
#[path = "../../tests/harness/mod.rs"]
mod harness;
mod kernels;
mod measure;
mod sections;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if baselines::act_as_child(&arguments) {
        return;
    }
    let round_trip = baselines::pipe_round_trip();
    println!("{:<64}{:>10}", "a pipe round trip", measure::time(round_trip));
    let sections = [
        ("paint", sections::paint as fn(f64)),
        ("stdio", sections::stdio),
        ("games", sections::games),
        ("plugins", sections::plugins),
        ("compute", compute::kernels),
        ("languages", sections::languages),
        ("scale", sections::scale),
        ("commands", sections::commands),
        ("final", sections::the_final),
    ];
    for (name, section) in sections {
        if arguments.iter().any(|wanted| wanted == name) || (arguments.is_empty() && name != "final") {
            println!("\n{name}");
            section(round_trip);
        }
    }
}
