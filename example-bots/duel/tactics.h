// What the six simple strategies mean by attacking and eating.
#include "arena.h"

static inline Play attack(Fighter me) { return (Play){.tactic = me.throws ? Tactic_KnivesChop : Tactic_Chop}; }

static inline Play shark_or_attack(Fighter me) { return me.sharks ? (Play){.tactic = Tactic_Shark} : attack(me); }

static inline bool has_combo(Fighter me) { return me.sharks && me.karambwans; }

static inline Play combo_or_attack(Fighter me) { return has_combo(me) ? (Play){.tactic = Tactic_Combo} : attack(me); }

// A combo only if none of its 38 hp would be wasted.
static inline Play eat(Fighter me) { return me.hp <= 61 && has_combo(me) ? combo_or_attack(me) : shark_or_attack(me); }
