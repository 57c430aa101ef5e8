;; Gives a 16 MiB path, and gets ENAMETOOLONG.
;; verdict: none
(module
  (import "wasi_snapshot_preview1" "path_filestat_get" (func $path_filestat_get (param i32 i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 256)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (if (i32.ne (call $path_filestat_get (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 0x1000000) (i32.const 0)) (i32.const 37))
      (then unreachable))
    (i32.store (local.get $action) (i32.const 4))))
