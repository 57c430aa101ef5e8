;; Logs for ever.
;; verdict: out_of_fuel
(module
  (import "arena" "log" (func $log (param i32 i32)))
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (call $log (i32.const 0) (i32.const 60000)) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
