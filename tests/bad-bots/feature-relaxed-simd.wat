;; Uses an instruction whose result depends on the processor.
;; verdict: refused relaxed SIMD
(module
  (memory (export "memory") 1)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (drop (f32x4.relaxed_min (v128.const i64x2 0 0) (v128.const i64x2 0 0)))
    (i32.store (local.get $action) (i32.const 4))))
