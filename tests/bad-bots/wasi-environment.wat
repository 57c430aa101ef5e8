;; Counts its environment variables, and finds none.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "environ_sizes_get" (func $environ_sizes_get (param i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (i32.store (i32.const 0) (i32.const 9))
    (drop (call $environ_sizes_get (i32.const 0) (i32.const 4)))
    (if (i32.ne (i32.load (i32.const 0)) (i32.const 0))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
