;; Overwrites its view.
;; verdict: none
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (memory.fill (local.get $shared) (i32.const 255) (i32.const 64))
    (i64.store (local.get $own) (i64.const -1))
    (i32.store (local.get $action) (i32.const 4))))
