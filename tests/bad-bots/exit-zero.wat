;; Calls exit(0).
;; verdict: exited
(module
  (import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (call $proc_exit (i32.const 0))
    (i32.store (local.get $action) (i32.const 4))))
