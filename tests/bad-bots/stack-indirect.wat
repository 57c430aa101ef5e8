;; Recurses for ever through a table.
;; verdict: stack_overflow
(module
  (memory (export "memory") 1)
  (table funcref (elem $deeper))
  (func $deeper (call_indirect (i32.const 0)))
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (call $deeper)
    (i32.store (local.get $action) (i32.const 4))))
