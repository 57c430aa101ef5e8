;; Asks for more memory than the cap, for ever.
;; verdict: out_of_fuel
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (drop (memory.grow (i32.const 2000))) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
