;; Writes one byte a terabyte into a file, and gets ENOSPC.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "path_open" (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_pwrite" (func $fd_pwrite (param i32 i32 i32 i64 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "f")
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (if (i32.ne (call $path_open (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1) (i64.const 66) (i64.const 0)
      (i32.const 0) (i32.const 100)) (i32.const 0))
      (then unreachable))
    (i32.store (i32.const 12) (i32.const 1))
    (if (i32.ne (call $fd_pwrite (i32.load (i32.const 100)) (i32.const 8) (i32.const 1) (i64.const 0x100_0000_0000) (i32.const 16)) (i32.const 51))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
