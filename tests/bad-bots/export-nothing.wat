;; Has no door.
;; verdict: refused is not a bot
(module
  (memory (export "memory") 1))
