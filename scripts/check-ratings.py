#!/usr/bin/env python3
"""Check the ratings pinned in the statistics tests against choix.

`cargo test -p arena-stats` holds Arena to the same file, so the two agree if
both pass. Needs `pip install choix`.
"""

import json
import math
import sys
from itertools import permutations
from pathlib import Path
from typing import TypedDict

import choix

FIXTURE = Path(__file__).parents[1] / "host/stats/tests/statistics/ratings.json"
ELO = 400 / math.log(10)
PRIOR_DEVIATION = 1000 / ELO
TOLERANCE = 0.001


class Result(TypedDict):
    """A match that ended the same way `times` times."""

    entries: list[int]
    ranks: list[int]
    times: int


class Case(TypedDict):
    name: str
    results: list[Result]
    ratings: list[float]


def comparisons(results: list[Result]) -> list[tuple[int, int]]:
    """List (winner, loser) once per half-point, since choix has no draws."""
    pairs: list[tuple[int, int]] = []
    for result in results:
        seats = zip(result["entries"], result["ranks"], strict=True)
        for (entry, rank), (other, other_rank) in permutations(seats, 2):
            half_points = (rank < other_rank) + (rank <= other_rank)
            pairs += [(entry, other)] * half_points * result["times"]
    return pairs


def ratings(case: Case) -> list[float]:
    results = case["results"]
    matches = sum(result["times"] for result in results)
    seats = sum(len(result["entries"]) * result["times"] for result in results)
    # The penalty of choix lacks the prior's factor of 1/2, which suits the
    # doubled comparisons.
    precision = (seats / matches + 1) / 3 / PRIOR_DEVIATION**2
    strengths = choix.opt_pairwise(
        len(case["ratings"]), comparisons(results), alpha=precision, tol=1e-10
    )
    return [ELO * float(strength) for strength in strengths]


def agrees(case: Case) -> bool:
    found = ratings(case)
    pairs = zip(found, case["ratings"], strict=True)
    if all(abs(theirs - pinned) <= TOLERANCE for theirs, pinned in pairs):
        print(f"ok: {case['name']}")
        return True
    print(f"differs: {case['name']}: choix gives {[round(x, 4) for x in found]}")
    return False


def main() -> int:
    cases: list[Case] = json.loads(FIXTURE.read_text(encoding="utf-8"))
    failures = sum(not agrees(case) for case in cases)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
