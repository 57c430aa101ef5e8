;; A duellist that reads its one stored value, changes the start of it, and writes it back, in every match.
(module
  (import "arena" "storage_get" (func $get (param i32 i32 i32 i32) (result i32)))
  (import "arena" "storage_set" (func $set (param i32 i32 i32 i32) (result i32)))
  (import "arena" "random" (func $random (param i32 i32)))
  (memory (export "memory") 17)
  (func (export "arena_block") (param i32) (result i32)
    (if (i32.lt_s (call $get (i32.const 0) (i32.const 1) (i32.const 8) (i32.const BYTES)) (i32.const 0))
      (then (call $random (i32.const 8) (i32.const BYTES))))
    (call $random (i32.const 8) (i32.const 8))
    (drop (call $set (i32.const 0) (i32.const 1) (i32.const 8) (i32.const BYTES)))
    (i32.const 1050000))
  (func (export "arena_turn") (param i32 i32 i32) (i32.store (local.get 2) (i32.const 0))))
