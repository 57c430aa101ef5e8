;; Exports its own depth counter.
;; verdict: refused reserved name
(module
  (memory (export "memory") 1)
  (global (export "arena:depth") (mut i32) (i32.const 0))
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (i32.store (local.get $action) (i32.const 4))))
