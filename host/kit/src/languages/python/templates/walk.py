def wander(view: Any) -> str:
    """A random step onto an open cell, since this game forbids some moves."""
    x, y, rows = view.me.x, view.me.y, view.$GRID
    steps = {"up": (x, y - 1), "down": (x, y + 1), "left": (x - 1, y), "right": (x + 1, y)}
    free = [step for step, (x, y) in steps.items() if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] == 0]
    return random.choice(free or ["up"])

