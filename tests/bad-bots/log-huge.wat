;; Logs 4 GiB in one call.
;; verdict: none
(module
  (import "arena" "log" (func $log (param i32 i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (call $log (i32.const 0) (i32.const -1))
    (i32.store (local.get $action) (i32.const 4))))
