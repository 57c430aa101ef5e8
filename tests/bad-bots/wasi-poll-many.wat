;; Polls 300,000 subscriptions, and gets EINVAL.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 256)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (if (i32.ne (call $poll_oneoff (i32.const 0) (i32.const 0) (i32.const 300000) (i32.const 0)) (i32.const 28))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
