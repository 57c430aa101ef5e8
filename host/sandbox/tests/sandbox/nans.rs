//! Every NaN that arithmetic makes is canonical by the time a guest can see it, and no other bits are touched.

use crate::{allow, module, on_a_large_stack, sandbox, services, start};

/// A NaN in any shape, with its sign and payload set. Processors pass those on.
const ODD: [u8; 16] = [0xff; 16];

/// Runs each body with `ODD` at address 0, and returns the 16 bytes at address 16.
fn results(bodies: &[String]) -> Vec<[u8; 16]> {
    let function =
        |body: &String| format!("(func (export {body:?}) (local $a f64) (local $b f64) (local $v v128) {body})");
    let helpers = "(global $g (mut f64) (f64.const 0)) (func $same (param f64) (result f64) (local.get 0))
        (func $odd_sum (result f64) (f64.add (f64.load (i32.const 0)) (f64.const 1)))";
    let wasm = module(&(bodies.iter().map(function).collect::<String>() + helpers));
    let program = sandbox(Default::default()).load(&wasm, false).unwrap();
    let run = |body: &String| {
        let mut reactor = start(&program, &services()).unwrap();
        reactor.memory()[..16].copy_from_slice(&ODD);
        let export = reactor.export::<(), ()>(body).unwrap();
        reactor.begin(allow(1_000));
        reactor.call(&export, ()).unwrap();
        *reactor.memory()[16..].first_chunk().unwrap()
    };
    bodies.iter().map(run).collect()
}

#[test]
fn every_operation_gives_the_canonical_nan() {
    on_a_large_stack(|| {
        let (nan_32, nan_64) =
            (0x7fc0_0000_u32.to_le_bytes().to_vec(), 0x7ff8_0000_0000_0000_u64.to_le_bytes().to_vec());
        let shapes = [
            ("f32", "f32", nan_32.clone(), "demote_f64 (f64.load (i32.const 0))", 4),
            ("f64", "f64", nan_64.clone(), "promote_f32 (f32.load (i32.const 0))", 8),
            ("f32x4", "v128", nan_32.repeat(4), "demote_f64x2_zero (v128.load (i32.const 0))", 8),
            ("f64x2", "v128", nan_64.repeat(2), "promote_low_f32x4 (v128.load (i32.const 0))", 16),
        ];
        for (shape, ty, canonical, conversion, converted) in shapes {
            let odd = format!("({ty}.load (i32.const 0))");
            let unary = ["sqrt", "ceil", "floor", "trunc", "nearest"].map(|name| format!("{name} {odd}"));
            let binary = ["add", "sub", "mul", "div", "min", "max"].map(|name| format!("{name} {odd} {odd}"));
            let operations = [conversion.to_string()].into_iter().chain(unary).chain(binary);
            let bodies: Vec<_> =
                operations.map(|operation| format!("({ty}.store (i32.const 16) ({shape}.{operation}))")).collect();
            for (index, (result, body)) in results(&bodies).iter().zip(&bodies).enumerate() {
                let len = if index == 0 { converted } else { canonical.len() };
                assert_eq!(result[..len], canonical[..len], "{body}");
            }
        }
    });
}

#[test]
fn no_route_to_memory_shows_other_bits_and_a_plain_copy_keeps_them() {
    on_a_large_stack(|| {
        let sum = "(f64.add (f64.load (i32.const 0)) (f64.const 1))";
        let (canonical, sign) = (0x7ff8_0000_0000_0000_u64, 1 << 63);
        let routes = [
            (format!("(local.set $a {sum}) (local.set $b (local.get $a)) (local.get $b)"), canonical),
            (format!("(local.tee $a (local.tee $b {sum}))"), canonical),
            (format!("(drop (f64.lt (local.tee $a {sum}) (f64.const 0))) (local.get $a)"), canonical),
            (
                format!(
                    "(loop (local.set $b (local.get $a)) (local.set $a {sum}) (br_if 0 (f64.eq (local.get $b) (local.get $b)))) (local.get $b)"
                ),
                canonical,
            ),
            (format!("(block (result f64) (br_if 0 {sum} (i32.const 1)) (f64.sqrt))"), canonical),
            (format!("(select {sum} (f64.const 0) (i32.const 1))"), canonical),
            (format!("(call $same {sum})"), canonical),
            ("(call $odd_sum)".into(), canonical),
            (format!("(global.set $g {sum}) (global.get $g)"), canonical),
            (format!("(f64x2.extract_lane 0 (f64x2.splat {sum}))"), canonical),
            (format!("(f64.reinterpret_i64 (i64.reinterpret_f64 {sum}))"), canonical),
            (format!("(f64.neg {sum})"), canonical | sign),
            (format!("(f64.copysign (f64.const 0) {sum})"), 0),
            // The low half of a canonical f64 is zero, which is no NaN as an f32.
            ("(f64x2.extract_lane 0 (f32x4.floor (f64x2.floor (v128.load (i32.const 0)))))".into(), 0x7fc0_0000 << 32),
            (format!("(local.set $a {sum}) (local.set $a (f64.load (i32.const 0))) (local.get $a)"), u64::MAX),
        ];
        let bodies = routes.clone().map(|(route, _)| format!("(f64.store (i32.const 16) {route})"));
        for (result, (route, expected)) in results(&bodies).iter().zip(routes) {
            assert_eq!(result[..8], expected.to_le_bytes(), "{route}");
        }
    });
}
