#include "arena.h"

static uint32_t hash;

static Move turn(const View *view) {
    Player last = view->players.at[view->players.len - 1];
    int seen[] = {view->round, view->me.x, view->me.y, ARENA_CELL(view->board, last.x, view->me.y)};
    for (int at = 0; at < 4; at++) hash = hash * 31 + seen[at];
    return (hash >> 7) % 4;
}

static void finish(const View *view, Ranks ranks) { arena_log("%u %d %d", hash, ranks.mine, ranks.all.len); }

ARENA_BOT(turn)
ARENA_FINISH(finish)
