// A random step onto an open cell, since this game forbids some moves.
static $TYPE wander(const View *view) {
    const $TYPE steps[] = {$TYPE_Up, $TYPE_Down, $TYPE_Left, $TYPE_Right};
    const int dx[] = {0, 0, -1, 1}, dy[] = {-1, 1, 0, 0};
    int step = arena_random_below(4);
    for (int tried = 0; tried < 4; tried++, step = (step + 1) % 4) {
        int x = view->me.x + dx[step], y = view->me.y + dy[step];
        if (ARENA_INSIDE(view->$GRID, x, y) && ARENA_CELL(view->$GRID, x, y) == 0) break;
    }
    return steps[step];
}
