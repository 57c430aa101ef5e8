;; Declares a table of 800 MB, which the memory cap does not cover.
;; verdict: refused table entries
(module
  (memory (export "memory") 1)
  (table 100000000 funcref)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (i32.store (local.get $action) (i32.const 4))))
