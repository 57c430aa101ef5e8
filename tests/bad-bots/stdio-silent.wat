;; Reads, and never answers.
;; verdict: no_reply
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func $listen
    (i64.store (i32.const 0) (i64.const 0x8000_0000_1000))
    (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8))))
  (func (export "_start")
    (loop $again (call $listen) (br $again))))
