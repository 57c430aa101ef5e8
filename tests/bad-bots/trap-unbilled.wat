;; Works hard, and then divides by zero before the fuel is written back.
;; verdict: trap
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32) (local $i i32)
    (loop $again (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 1000000))))
    (drop (i32.div_u (i32.const 1) (i32.load (i32.const 0))))
    (i32.store (local.get $action) (i32.const 4))))
