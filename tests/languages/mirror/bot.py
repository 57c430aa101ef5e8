from typing import Any

from arena import storage


def turn(view: Any) -> object:
    lit, wet, shade, depth = view.cells[49][68]
    x = view.flags[1] + 2 * lit + 4 * wet + 8 * view.ready + 16 * ["dark", "grey", "light"].index(shade)
    y = 0 if view.last == "wait" else view.last[0].y
    return [view.orders[1], {"go": {"x": x + depth + view.numbers[2], "y": y}}]


def finish(view: Any, ranks: Any) -> None:
    storage.update(c=b"kept", a=b"kept", b=b"kept")
    del storage["b"]
    print("".join(storage), storage["a"].decode())
    raise ValueError("on purpose")
