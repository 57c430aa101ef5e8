// Attacks, eats a shark or eats a combo, a third of the time each. It attacks if it lacks the food.
// arena: stack = 2KiB
#include "tactics.h"

static Play turn(const View *view) {
    int pick = arena_random_below(3);
    return pick == 0 ? attack(view->me) : pick == 1 ? shark_or_attack(view->me) : combo_or_attack(view->me);
}

ARENA_BOT(turn)
