;; Writes from vectors beyond its memory.
;; verdict: trap
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (drop (call $fd_write (i32.const 1) (i32.const -8) (i32.const 1) (i32.const 0)))
    (i32.store (local.get $action) (i32.const 4))))
