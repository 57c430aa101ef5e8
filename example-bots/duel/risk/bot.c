// Eats whenever the opponent's highest roll would kill it.
// arena: stack = 2KiB
#include "tactics.h"

static Play turn(const View *view) {
    int top_hit = 44 * (10000 + 99 * (99 - view->opponent.hp)) / 10000;
    return view->me.hp <= top_hit ? eat(view->me) : attack(view->me);
}

ARENA_BOT(turn)
