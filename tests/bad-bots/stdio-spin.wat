;; Never reads its input.
;; verdict: out_of_fuel
(module
  (memory (export "memory") 1)
  (func (export "_start")
    (loop $again (br $again))))
