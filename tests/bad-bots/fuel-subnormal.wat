;; Multiplies subnormal floats, which some processors do slowly.
;; verdict: out_of_fuel
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (f64.store (i32.const 0) (f64.const 1e-310))
    (loop $again (f64.store (i32.const 0) (f64.mul (f64.load (i32.const 0)) (f64.const 1.0000000001))) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
