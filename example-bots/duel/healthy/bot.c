// Eats below 80 hp.
// arena: stack = 2KiB
#include "tactics.h"

static Play turn(const View *view) { return view->me.hp < 80 ? eat(view->me) : attack(view->me); }

ARENA_BOT(turn)
