;; Makes and removes new keys for ever.
;; verdict: out_of_fuel
(module
  (import "arena" "storage_set" (func $storage_set (param i32 i32 i32 i32) (result i32)))
  (import "arena" "storage_remove" (func $storage_remove (param i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32) (local $i i32)
    (loop $again
      (i32.store (i32.const 0) (i32.and (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 0x7f7f7f7f)))
      (drop (call $storage_set (i32.const 0) (i32.const 4) (i32.const 0) (i32.const 0)))
      (drop (call $storage_remove (i32.const 0) (i32.const 4)))
      (br $again))
    (i32.store (local.get $action) (i32.const 4))))
