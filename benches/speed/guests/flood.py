"""The graph search of kernels.rs. It runs as a bot, and as a program that prints its checksum and its seconds."""

import sys
import time
from typing import Any

SIDE = 64


def flood(searches: int) -> int:
    is_open, noise = [], 1
    for cell in range(SIDE * SIDE):
        is_open.append(all(0 < at < SIDE - 1 for at in divmod(cell, SIDE)) and noise >> 30 > 0)
        noise = (noise * 1_664_525 + 1_013_904_223) % 2**32
    starts = [cell for cell in range(SIDE * SIDE) if is_open[cell]]
    total = 0
    for search in range(searches):
        queue = [starts[search % len(starts)]]
        distance = [-1] * (SIDE * SIDE)
        distance[queue[0]] = 0
        for cell in queue:
            total += distance[cell]
            for neighbour in (cell - 1, cell + 1, cell - SIDE, cell + SIDE):
                if is_open[neighbour] and distance[neighbour] < 0:
                    distance[neighbour] = distance[cell] + 1
                    queue.append(neighbour)
    return total


def turn(view: Any) -> str:
    """A match of N rounds makes N - 1 searches."""
    if view.round == 1:
        print(flood(view.rounds - 1))
    return "wait"


if len(sys.argv) > 1:
    started = time.perf_counter()
    print(flood(int(sys.argv[1])), time.perf_counter() - started)
