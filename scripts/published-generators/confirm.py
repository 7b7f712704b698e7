"""Judges the puzzles on stdin, one a line, with no help from Ninefold."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

HOUSES = [(at // 9, at % 9, at // 27 * 3 + at % 9 // 3) for at in range(81)]
PEERS = [
    [b for b in range(81) if any(x == y for x, y in zip(HOUSES[a], HOUSES[b])) and a != b]
    for a in range(81)
]


def solutions(cells: list[int]) -> Iterator[list[int]]:
    choices = [
        (set(range(1, 10)) - {cells[peer] for peer in PEERS[at]}, at)
        for at in range(81)
        if not cells[at]
    ]
    if not choices:
        if all(cells[at] != cells[peer] for at in range(81) for peer in PEERS[at]):
            yield cells
        return
    digits, at = min(choices, key=lambda choice: len(choice[0]))
    for digit in digits:
        yield from solutions([*cells[:at], digit, *cells[at + 1 :]])


def fingerprint(cells: list[int]) -> tuple[int, ...]:
    """How many pairs of digits each line could swap with each other one. Isomorphs agree in this."""
    rows = [cells[at : at + 9] for at in range(0, 81, 9)]
    counts = []
    for lines in rows, list(zip(*rows)):
        for index, line in enumerate(lines):
            pairs = [set(zip(line, other)) for at, other in enumerate(lines) if at != index]
            counts.append(hash(tuple(sorted(sum((b, a) in own for a, b in own) for own in pairs))))
    return tuple(sorted(counts))


def main() -> None:
    lines = sys.stdin.read().splitlines()
    puzzles = [
        re.findall(r"[\d.-]", line.replace("null", "0")) for line in lines if "raised" not in line
    ]
    found = [
        list(islice(solutions([int(c) if c.isdigit() else 0 for c in puzzle]), 2))
        for puzzle in puzzles
    ]
    unique = [own[0] for own in found if len(own) == 1]
    hung = sum("TimeoutError" in line for line in lines)
    placings = Counter((digit, at) for solution in unique for at, digit in enumerate(solution))
    commonest = [
        f"{n} have {digit} in r{at // 9 + 1}c{at % 9 + 1}"
        for (digit, at), n in placings.most_common(1)
    ]
    print(
        f"{hung} hung, {len(lines) - len(puzzles) - hung} raised, {sum(not own for own in found)} with no solution,",
        f"{sum(len(own) == 2 for own in found)} with several, {len(unique)} with one,",
        f"whose solutions have {len(set(map(fingerprint, unique)))} different fingerprints;",
        *commonest,
    )


main()
