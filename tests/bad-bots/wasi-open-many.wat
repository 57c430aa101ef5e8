;; Opens descriptors and closes none, until it gets EMFILE.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "path_open" (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) ".")
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (br_if $again (i32.eqz (call $path_open (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 0) (i64.const 66) (i64.const 0)
      (i32.const 0) (i32.const 100)))))
    (if (i32.ne (call $path_open (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 0) (i64.const 66) (i64.const 0)
      (i32.const 0) (i32.const 100)) (i32.const 33))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
