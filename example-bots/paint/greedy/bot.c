// Steps onto a neighbouring cell that it can take, and otherwise wanders.
// arena: stack = 2KiB
#include "arena.h"

static const int DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};

static bool can_take(const View *view, int x, int y) {
    if (!ARENA_INSIDE(view->board, x, y)) return false;
    int owner = ARENA_CELL(view->board, x, y), me = view->me.id;
    return owner == 0 || (owner != me && (owner - me) % 3 == 0);
}

static Move turn(const View *view) {
    int first = arena_random_below(4);
    for (int tried = 0; tried < 4; tried++) {
        Move step = (first + tried) % 4;
        if (can_take(view, view->me.x + DX[step], view->me.y + DY[step])) return step;
    }
    return first;
}

ARENA_BOT(turn)
