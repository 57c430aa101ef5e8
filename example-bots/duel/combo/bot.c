// Eats a combo below 45 hp, and never a lone shark.
// arena: stack = 2KiB
#include "tactics.h"

static Play turn(const View *view) { return view->me.hp < 45 ? combo_or_attack(view->me) : attack(view->me); }

ARENA_BOT(turn)
