//! Pins the cost table.

use crate::{allow, module, on_a_large_stack, sandbox, services, start};
use arena_sandbox::cost;

const FIXTURES: &str = r#"
    (data (i32.const 0) "k\00\00\00\00\00\00\00\00\01\00\00\64") (data $bytes "abc") (table 5 funcref) (elem (i32.const 0) $leaf)
    (func $leaf) (func $caller (call $leaf))
    (func $open (drop (call $path_open (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1)
        (i64.const 66) (i64.const 0) (i32.const 0) (i32.const 200))))"#;

#[test]
fn golden_fuel_counts() {
    on_a_large_stack(|| {
        let lines = include_str!("fuel.txt").lines().filter(|line| !line.starts_with('#'));
        let mut cases = lines.filter_map(|line| line.split_once(' ')).map(|(first, rest)| (first, rest.trim()));
        assert_eq!(cases.next(), Some(("version", cost::VERSION.to_string().as_str())));
        let cases: Vec<_> = cases.collect();

        // Each function makes a call, so that all have the same entry and exit, which the empty one measures.
        let function = |(_, code): &(&str, &str)| format!("(func (export {code:?}) (call $leaf) {code})");
        let functions: String = cases.iter().chain([&("", "")]).map(function).collect();
        let program = sandbox(Default::default()).load(&module(&format!("{FIXTURES} {functions}")), false).unwrap();
        let spent = |code: &str| {
            let mut reactor = start(&program, &services()).unwrap();
            let export = reactor.export::<(), ()>(code).unwrap();
            reactor.begin(allow(1_000_000));
            reactor.call(&export, ()).unwrap();
            reactor.end().unwrap().0
        };
        let measured = cases.iter().map(|(pinned, code)| (pinned, (spent(code) - spent("")).to_string(), code));
        assert_eq!(measured.filter(|(pinned, spent, _)| *pinned != spent).collect::<Vec<_>>(), []);
    });
}
