;; Calls a null table entry.
;; verdict: trap
(module
  (memory (export "memory") 1)
  (table 1 funcref)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (call_indirect (i32.const 0))
    (i32.store (local.get $action) (i32.const 4))))
