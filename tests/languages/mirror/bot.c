#include "arena.h"
#include <assert.h>

static void turn(const View *view, Order action[2]) {
    Cell cell = ARENA_CELL(view->cells, 68, 49);
    int flags = view->flags.at[1] + 2 * cell.lit + 4 * cell.wet + 8 * view->ready;
    int y = view->last.tag == Order_Go ? view->last.go.y : view->last.tag == Order_Cast ? view->last.cast.y : 0;
    action[0] = view->orders.at[1];
    action[1] = Order_go(flags + 16 * cell.shade + cell.depth + view->numbers.at[2], y);
}

static void finish(const View *view, Ranks ranks) {
    assert(!arena_storage_set("c", "kept", 4) && !arena_storage_set("a", "kept", 4) && !arena_storage_set("b", "", 0));
    assert(arena_storage_remove("b") && arena_storage_get("b", NULL, 0) == -1 && arena_fuel_left() && arena_clock());
    char key[ARENA_KEY_SIZE] = "", keys[8] = "", value[8];
    while (arena_storage_next(key)) strcat(keys, key);
    arena_log("%s %.*s", keys, arena_storage_get("a", value, sizeof value), value);
    assert(!"on purpose");
}

ARENA_BOT(turn)
ARENA_FINISH(finish)
