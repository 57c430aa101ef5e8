;; Fills 16 MiB, for ever.
;; verdict: out_of_fuel
(module
  (memory (export "memory") 257)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (loop $again (memory.fill (i32.const 65536) (i32.const 1) (i32.const 0x1000000)) (br $again))
    (i32.store (local.get $action) (i32.const 4))))
