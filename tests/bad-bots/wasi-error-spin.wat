;; Makes a failing call for ever.
;; verdict: out_of_fuel
(module
  (import "wasi_snapshot_preview1" "fd_close" (func $fd_close (param i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (drop (call $fd_close (i32.const 99))) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
