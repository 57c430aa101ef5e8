;; Writes 16 GiB in one call, from vectors that overlap.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 256)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32) (local $i i32)
    (loop $again
      (i32.store offset=4 (i32.shl (local.get $i) (i32.const 3)) (i32.const 0x1000000))
      (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 1024))))
    (if (i32.ne (call $fd_write (i32.const 2) (i32.const 0) (i32.const 1024) (i32.const 9000)) (i32.const 0))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
