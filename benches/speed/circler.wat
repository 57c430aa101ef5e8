;; The least that a stdin/stdout bot can do: one read and one write a turn. It walks a square, which keeps it in Paint.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 2)
  (data (i32.const 0) "\00\10\00\00\00\f0\01\00" "\00\00\00\00\06\00\00\00")
  (data (i32.const 64) "up   \n..left \n..down \n..right\n")
  (func (export "_start") (local $turn i32)
    (loop $again
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 16)))
      (local.set $turn (i32.and (i32.add (local.get $turn) (i32.const 8)) (i32.const 31)))
      (i32.store (i32.const 8) (i32.add (local.get $turn) (i32.const 64)))
      (drop (call $write (i32.const 1) (i32.const 8) (i32.const 1) (i32.const 16)))
      (br $again))))
