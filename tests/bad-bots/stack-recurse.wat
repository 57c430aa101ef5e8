;; Recurses for ever.
;; verdict: stack_overflow
(module
  (memory (export "memory") 1)
  (func $deeper (result i32) (i32.add (call $deeper) (i32.const 1)))
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (drop (call $deeper))
    (i32.store (local.get $action) (i32.const 4))))
