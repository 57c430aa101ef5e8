;; Makes a tail call, which would bypass the depth counter.
;; verdict: refused tail call
(module
  (memory (export "memory") 1)
  (func $again (return_call $again))
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (call $again)
    (i32.store (local.get $action) (i32.const 4))))
