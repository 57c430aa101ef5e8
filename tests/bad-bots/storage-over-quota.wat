;; Stores more than its quota, and is told so.
;; verdict: none
(module
  (import "arena" "storage_set" (func $storage_set (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (if (i32.ne (call $storage_set (i32.const 0) (i32.const 1) (i32.const 0) (i32.const -1)) (i32.const -1))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
