;; Exits before its first turn.
;; verdict: exited
(module
  (memory (export "memory") 1)
  (func (export "_start")
    nop))
