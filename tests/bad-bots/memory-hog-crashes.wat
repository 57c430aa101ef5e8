;; Uses memory that it was refused.
;; verdict: trap
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (drop (memory.grow (i32.const 1000)))
    (i32.store (i32.const 60000000) (i32.const 1))
    (i32.store (local.get $action) (i32.const 4))))
