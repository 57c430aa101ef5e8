;; Declares 4 GiB of memory.
;; verdict: refused the limit is 32MiB
(module
  (memory (export "memory") 65536)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (i32.store (local.get $action) (i32.const 4))))
