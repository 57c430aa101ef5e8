// Always attacks: with knives while they last, and then with the axe alone.
// arena: stack = 2KiB
#include "tactics.h"

static Play turn(const View *view) { return attack(view->me); }

ARENA_BOT(turn)
