// Eats whenever it has less hp than the opponent.
// arena: stack = 2KiB
#include "tactics.h"

static Play turn(const View *view) {
    return view->me.hp < view->opponent.hp ? eat(view->me) : attack(view->me);
}

ARENA_BOT(turn)
