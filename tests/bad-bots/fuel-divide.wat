;; Chains 64-bit divisions.
;; verdict: out_of_fuel
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (i64.store (i32.const 0) (i64.div_u (i64.const -1) (i64.or (i64.load (i32.const 0)) (i64.const 3)))) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
