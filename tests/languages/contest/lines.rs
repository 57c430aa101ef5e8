use std::collections::HashSet;
use std::time::Instant;

fn main() {
    let (start, mut views) = (Instant::now(), HashSet::new());
    for view in std::io::stdin().lines() {
        views.insert(view.unwrap());
        println!("{}", ["left", "right"][views.len() % 2]);
    }
    std::fs::write("/data/turns", views.len().to_string()).unwrap();
    assert!(!start.elapsed().is_zero());
    eprintln!("{} turns", std::fs::read_to_string("/data/turns").unwrap());
}
