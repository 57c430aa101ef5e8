"""Shops in a live Black Friday room: buys one thing, and leaves with it. See docs/live.md.

python3 shopper.py NAME [URL]
"""

import json
import sys
import time
import urllib.error
import urllib.request
from collections import deque
from typing import Any

Json = dict[str, Any]
Tile = tuple[int, int]

STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
SECONDS_BETWEEN_LOOKS = 0.02
# The room is on this network, so a proxy from the environment would only be in the way.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(method: str, url: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(url, data, headers, method=method)
    with OPENER.open(request, timeout=60) as reply:
        return json.loads(reply.read() or "null")


def tile(position: Json) -> Tile:
    return position["x"], position["y"]


def first_steps(rows: list[str], start: Tile) -> dict[Tile, str]:
    """The first move towards each tile that can be reached, nearest first."""
    moves, queue = {start: "PICK"}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for move, (dx, dy) in STEPS.items():
            to_x, to_y = to = x + dx, y + dy
            inside = 0 <= to_y < len(rows) and 0 <= to_x < len(rows[0])
            if inside and to not in moves and rows[to_y][to_x] != "x":
                moves[to] = move if here == start else moves[here]
                # Stepping on the exit ends the visit, so no way leads through it.
                if rows[to_y][to_x] != "o":
                    queue.append(to)
    return moves


def choose(me: Json, state: Json, shop: Json) -> str:
    here, way_out = tile(me["position"]), tile(shop["exit"])
    moves = first_steps(shop["tiles"], here)
    if me["score"] > 0 or me["health"] <= 20:
        return moves[way_out]
    items = {tile(item["position"]) for item in state["items"]}
    # There is no way to wait, so with nothing on sale it paces.
    pace = next((to for to in moves if to not in (here, way_out)), way_out)
    return moves[next((to for to in moves if to in items), pace)]


def visit(name: str, url: str) -> int:
    """Registers, plays until it is out of the shop, and returns its name's best score."""
    joined = call("POST", f"{url}/register", {"playerName": name})
    call("POST", f"{url}/{joined['id']}/say", "Hello!")
    seen = call("GET", f"{url}/gamestate")["round"]
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        state = call("GET", f"{url}/gamestate")
        if state["round"] == seen:
            continue
        seen = state["round"]
        me = next((one for one in state["players"] if one["name"] == name), None)
        if me is None:
            runs = state["finishedPlayers"]
            return next((run["score"] for run in runs if run["name"] == name), 0)
        call("PUT", f"{url}/{joined['id']}/move", choose(me, state, joined["map"]))


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: shopper.py NAME [URL]")
    name = sys.argv[1]
    url = sys.argv[2].rstrip("/") if len(sys.argv) == 3 else "http://localhost:8080"
    if "://" not in url:
        url = f"http://{url}"
    try:
        while not (score := visit(name, url)):
            print(f"{name} has no score yet, and goes in again")
    except urllib.error.HTTPError as refusal:
        sys.exit(f"the room says {refusal.code}: {refusal.read().decode()}")
    except OSError as error:
        sys.exit(f"cannot reach {url}: {error}")
    print(f"{name} got out with {score}")


if __name__ == "__main__":
    main()
