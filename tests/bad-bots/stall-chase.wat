;; Chases pointers over 16 MiB: a cache miss for nearly each unit of fuel.
;; verdict: stalled
;; set: limits.guard=300ms
(module
  (memory (export "memory") 257)
  ;; A call shows the guard how little fuel has been spent, so that it need not wait for the end of the turn.
  (func $show_fuel)
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32) (local $i i32)
    (loop $link
      (i32.store offset=65536 (i32.shl (local.get $i) (i32.const 6))
        (i32.add (i32.const 65536) (i32.shl (i32.and (i32.const 262143)
          (i32.add (i32.mul (local.get $i) (i32.const 1664525)) (i32.const 1013904223))) (i32.const 6))))
      (br_if $link (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 262144))))
    (local.set $i (i32.const 65536))
    (loop $again
      local.get $i
      i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load
      i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load
      i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load i32.load
      local.set $i
      call $show_fuel
      br $again)
    (i32.store (local.get $action) (i32.const 4))))
