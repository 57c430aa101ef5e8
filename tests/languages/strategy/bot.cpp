#include "arena.h"
#include <vector>

// Not empty from the start, so that it is wrong unless constructors run.
static std::vector<Move> moves{Move_Up, Move_Down, Move_Left, Move_Right};
static uint32_t hash;

static Move turn(const View *view) {
    Player last{};
    for (Player player : view->players) last = player;
    for (int number : {view->round, view->me.x, view->me.y, +view->board(last.x, view->me.y)}) hash = hash * 31 + number;
    return moves.at((hash >> 7) % 4);
}

static void finish(const View *, Ranks ranks) { arena_log("%u %d %d", hash, ranks.mine, ranks.all.len); }

ARENA_BOT(turn)
ARENA_FINISH(finish)
