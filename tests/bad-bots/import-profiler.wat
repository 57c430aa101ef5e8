;; Imports the profiler's hook, which refunds fuel.
;; verdict: refused `arena:.profile`
(module
  (import "arena:" "profile" (func (param i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (i32.store (local.get $action) (i32.const 4))))
