//! Decides whether Cranelift's optimiser may be used on a module.
//!
//! It makes guests a tenth faster, but can keep any value that a function computes alive across a call, and then the
//! function's weight no longer bounds its native frame. That matters only where frames pile up, so a module is
//! optimised unless a function that may recurse computes many values for its weight. Either way it plays the same.

use crate::frame::Frame;

/// At 16 bytes each, these leave over a third of the native stack for the functions that appear on it only once.
const VALUES_PER_UNIT: u32 = 10;

/// `frames` are the module's own functions. `in_table` says which of them an indirect call could reach.
pub fn is_safe(frames: &[Frame], in_table: &[bool]) -> bool {
    // One more node, after the functions, stands for the table.
    let table = frames.len();
    let mut calls: Vec<_> =
        (0..table).filter(|function| in_table[*function]).map(|function| [table, function]).collect();
    for (caller, frame) in frames.iter().enumerate() {
        calls.extend(frame.callees.iter().map(|callee| [caller, callee.unwrap_or(table)]));
    }
    let reaches_a_cycle = survivors(table + 1, calls.iter().copied());
    let follows_a_cycle = survivors(table + 1, calls.iter().map(|&[caller, callee]| [callee, caller]));
    let may_recurse = |function: usize| reaches_a_cycle[function] && follows_a_cycle[function];
    frames
        .iter()
        .enumerate()
        .all(|(function, frame)| !may_recurse(function) || frame.values <= VALUES_PER_UNIT * frame.weight)
}

/// Which nodes are left after removing, again and again, those with no edge out.
fn survivors(nodes: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<bool> {
    let (mut edges_out, mut sources) = (vec![0; nodes], vec![Vec::new(); nodes]);
    for [from, to] in edges {
        edges_out[from] += 1;
        sources[to].push(from);
    }
    let mut removed: Vec<_> = (0..nodes).filter(|node| edges_out[*node] == 0).collect();
    while let Some(node) = removed.pop() {
        for &source in &sources[node] {
            edges_out[source] -= 1;
            removed.extend((edges_out[source] == 0).then_some(source));
        }
    }
    edges_out.into_iter().map(|left| left > 0).collect()
}

#[cfg(test)]
mod tests {
    /// Whether a module is optimised whose function `$big` computes a lot, and then does `then`.
    fn is_optimised(then: &str, more: &str) -> bool {
        let work = "(i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1)))".repeat(100);
        let wat = format!(
            r#"(module (import "arena" "clock" (func (result i64))) (memory (export "memory") 1) (table 2 funcref)
            (func $small (call $small)) (func $big {work} {then}) {more})"#
        );
        crate::admit::admit(&wat::parse_str(wat).unwrap()).unwrap().optimise
    }

    #[test]
    fn a_large_function_stops_optimisation_only_if_it_may_recurse() {
        let indirect = "(call_indirect (i32.const 0))";
        assert!(is_optimised("(call $small) (drop (call 0))", ""));
        assert!(is_optimised(indirect, "(elem (i32.const 0) $small)"));
        assert!(!is_optimised("(call $big)", ""));
        assert!(!is_optimised("(call $back)", "(func $back (call $big))"));
        assert!(!is_optimised(indirect, "(elem (i32.const 0) $big)"));
        assert!(!is_optimised(
            indirect,
            "(export \"big\" (func $big)) (func (table.set (i32.const 0) (ref.func $big)))"
        ));
    }
}
