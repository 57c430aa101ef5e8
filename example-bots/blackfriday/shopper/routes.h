// The cheapest ways to one tile. Effort is counted in moves, and a trap's 10 health is worth 50 of them.
#include "arena.h"

enum { FLOOR, WALL, TRAP, EXIT };
enum { MAX_TILES = 256 * 256, TRAP_EFFORT = 51, NO_ROUTE = 1 << 28 };
static const int DX[] = {0, 0, -1, 1}, DY[] = {-1, 1, 0, 0};

// By tile: the effort of a walk between it and the source, both ends counted.
typedef int Routes[MAX_TILES];

static int tile_at(const View *view, int x, int y) {
    return ARENA_INSIDE(view->tiles, x, y) ? ARENA_CELL(view->tiles, x, y) : WALL;
}

static int effort_of(int tile) { return tile == TRAP ? TRAP_EFFORT : 1; }

static int effort_at(const View *view, const Routes routes, int x, int y) {
    return ARENA_INSIDE(view->tiles, x, y) ? routes[y * view->tiles.width + x] : NO_ROUTE;
}

// Dijkstra's search. There are only two efforts, so a queue for each stays sorted and no heap is needed. No route
// crosses the exit, since a shopper who steps on it has left.
static void find_routes(const View *view, Routes routes, int x, int y) {
    static uint16_t queues[2][MAX_TILES];
    int heads[2] = {0, 0}, tails[2] = {1, 0}, width = view->tiles.width;
    for (int at = 0; at < width * view->tiles.height; at++) routes[at] = NO_ROUTE;
    routes[queues[0][0] = y * width + x] = effort_of(tile_at(view, x, y));
    for (;;) {
        int floors = heads[0] < tails[0] ? routes[queues[0][heads[0]]] : NO_ROUTE;
        int traps = heads[1] < tails[1] ? routes[queues[1][heads[1]]] : NO_ROUTE;
        if (floors == NO_ROUTE && traps == NO_ROUTE) return;
        int from = queues[traps < floors][heads[traps < floors]++];
        for (Move step = Move_Up; step <= Move_Right; step++) {
            int to_x = from % width + DX[step], to_y = from / width + DY[step], to = to_y * width + to_x;
            int tile = tile_at(view, to_x, to_y);
            if (tile == WALL || tile == EXIT || routes[to] != NO_ROUTE) continue;
            routes[to] = routes[from] + effort_of(tile);
            queues[tile == TRAP][tails[tile == TRAP]++] = to;
        }
    }
}

// The step to the neighbour that is nearest the source, or `otherwise` if none has a route.
static Move follow(const View *view, const Routes routes, Move otherwise) {
    int least = NO_ROUTE;
    for (Move step = Move_Up; step <= Move_Right; step++) {
        int effort = effort_at(view, routes, view->me.x + DX[step], view->me.y + DY[step]);
        if (effort < least) least = effort, otherwise = step;
    }
    return otherwise;
}
