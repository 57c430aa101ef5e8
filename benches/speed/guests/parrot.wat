;; The least that a stdin/stdout bot can do: one read and one write a turn. It goes round four replies of equal width.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 2)
  (data (i32.const 0) "\00\10\00\00\00\f0\01\00")
  (data (i32.const 64) "REPLIES")
  (func (export "_start") (local $turn i32)
    (i32.store (i32.const 12) (i32.const WIDTH))
    (loop $again
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 16)))
      (local.set $turn (i32.and (i32.add (local.get $turn) (i32.const 1)) (i32.const 3)))
      (i32.store (i32.const 8) (i32.add (i32.mul (local.get $turn) (i32.const WIDTH)) (i32.const 64)))
      (drop (call $write (i32.const 1) (i32.const 8) (i32.const 1) (i32.const 16)))
      (br $again))))
