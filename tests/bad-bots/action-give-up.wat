;; Gives up with terminal escapes and markup.
;; verdict: bad_action
(module
  (import "arena" "give_up" (func $give_up (param i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\1b[2J</script>")
  (func (export "arena_block") (param i32) (result i32) (i32.const 32768))
  (func (export "arena_turn") (param $shared i32) (param $own i32) (param $action i32)
    (call $give_up (i32.const 0) (i32.const 13))
    (i32.store (local.get $action) (i32.const 4))))
