from typing import Any

digest = 0


def turn(view: Any) -> str:
    global digest
    for seen in view.round, view.me.x, view.me.y, view.board[view.me.y][view.players[-1].x]:
        digest = (digest * 31 + seen) % 2**32
    return ["up", "down", "left", "right"][(digest >> 7) % 4]


def finish(view: Any, ranks: Any) -> None:
    print(digest, ranks.mine, len(ranks.all))
