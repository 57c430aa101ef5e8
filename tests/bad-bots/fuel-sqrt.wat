;; Chains square roots.
;; verdict: out_of_fuel
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (f64.store (i32.const 0) (f64.add (f64.load (i32.const 0)) (f64.const 3.3)) f64.sqrt f64.sqrt f64.sqrt) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
