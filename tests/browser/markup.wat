;; Logs markup and plays `up` in each turn, but traps in its third, in a function that is named with markup too.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  ;; Three buffers, each an address and a length: the log, the reply and the view.
  (data (i32.const 0) "\40\00\00\00\31\00\00\00" "\80\00\00\00\03\00\00\00" "\00\01\00\00\00\f0\00\00")
  (data (i32.const 64) "</script><img id=injected src=x onerror=alert(1)>")
  (data (i32.const 128) "up\n")
  (func $crash (@name "<b/id=injected>") unreachable)
  (func (export "_start") (local $turn i32)
    (loop $turns
      (drop (call $read (i32.const 0) (i32.const 16) (i32.const 1) (i32.const 32)))
      (drop (call $write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 32)))
      (local.set $turn (i32.add (local.get $turn) (i32.const 1)))
      (if (i32.eq (local.get $turn) (i32.const 3)) (then (call $crash)))
      (drop (call $write (i32.const 1) (i32.const 8) (i32.const 1) (i32.const 32)))
      (br $turns))))
