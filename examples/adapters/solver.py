"""ninefold stress --solver 'python3 examples/adapters/solver.py'

The last lines speak the protocol: keep those, and put your own solver in place of `solve`.
This one is an exact cover search. It passes the default mix, on which plain backtrackers stall,
because it learns which constraints run out of options, and starts again with those first.
"""

import sys

FIRST_BUDGET = 500

# Option 9 * cell + digit meets four constraints: its cell, and its digit in a row, column and box.
MEETS = [
    (cell, 81 + cell // 9 * 9 + digit, 162 + cell % 9 * 9 + digit, 243 + box * 9 + digit)
    for cell in range(81)
    for box in [cell // 27 * 3 + cell % 9 // 3]
    for digit in range(9)
]
# Sets of options are the bits of a number.
OPTIONS = [sum(1 << o for o in range(729) if constraint in MEETS[o]) for constraint in range(324)]
RIVALS = [OPTIONS[a] | OPTIONS[b] | OPTIONS[c] | OPTIONS[d] for a, b, c, d in MEETS]


class Search:
    def __init__(self) -> None:
        self.found: set[str] = set()
        self.weights = [1] * 324
        self.loops = 0
        self.limit = 0

    def visit(self, cells: list[str], live: int, unmet: list[int]) -> bool:
        """Returns True once there are two solutions, or the budget is spent."""
        self.loops += 1
        if not unmet:
            self.found.add("".join(cells))
            return len(self.found) > 1
        best, best_score = 0, 10.0
        for constraint in unmet:
            count = (OPTIONS[constraint] & live).bit_count()
            if count < 2:
                best = constraint
                self.weights[constraint] += count == 0
                break
            if count / self.weights[constraint] < best_score:
                best, best_score = constraint, count / self.weights[constraint]
        options = OPTIONS[best] & live
        while options and self.loops < self.limit:
            option = options.bit_length() - 1
            options ^= 1 << option
            cells[option // 9] = str(option % 9 + 1)
            rest = [constraint for constraint in unmet if constraint not in MEETS[option]]
            if self.visit(cells, live & ~RIVALS[option], rest):
                return True
        return self.loops >= self.limit


def solve(grid: str) -> tuple[list[str], int]:
    """Up to two solutions, and the nodes visited."""
    live, unmet = (1 << 729) - 1, set(range(324))
    for option in (9 * cell + int(digit) - 1 for cell, digit in enumerate(grid) if digit != "."):
        if not live >> option & 1:
            return [], 1
        live &= ~RIVALS[option]
        unmet.difference_update(MEETS[option])
    search = Search()
    while len(search.found) < 2 and search.loops >= search.limit:
        search.limit = 2 * search.loops + FIRST_BUDGET
        search.visit(list(grid), live, sorted(unmet))
    return sorted(search.found), search.loops


for line in sys.stdin:
    found, loops = solve(line.strip())
    print(["none", "unique", "multiple"][len(found)], *found, f"loops={loops}", flush=True)
