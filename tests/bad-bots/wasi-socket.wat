;; Accepts a connection, and gets ENOSYS.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "sock_accept" (func $sock_accept (param i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (if (i32.ne (call $sock_accept (i32.const 3) (i32.const 0) (i32.const 0)) (i32.const 52))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
