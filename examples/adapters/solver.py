"""ninefold stress --solver 'python3 examples/adapters/solver.py'"""

import sys
from itertools import islice

# The row, column and box of each cell, as houses 0 to 26.
HOUSES = [(i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3) for i in range(81)]


def solutions(cells):
    """A plain backtracker. Put your own solver in its place."""
    used = [set() for _ in range(27)]
    for cell, digit in enumerate(cells):
        if digit != ".":
            for house in HOUSES[cell]:
                if digit in used[house]:
                    return
                used[house].add(digit)
    options = [
        (sorted(set("123456789").difference(used[row], used[column], used[box])), cell)
        for cell, (row, column, box) in enumerate(HOUSES)
        if cells[cell] == "."
    ]
    if not options:
        yield cells
        return
    digits, cell = min(options, key=lambda option: len(option[0]))
    for digit in digits:
        yield from solutions(cells[:cell] + digit + cells[cell + 1 :])


for line in sys.stdin:
    found = list(islice(solutions(line.strip()), 2))
    print(["none", "unique", "multiple"][len(found)], *found, flush=True)
