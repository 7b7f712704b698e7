"""Solvers for 4x4 jigsaw, killer and pencilmark puzzles."""

from itertools import permutations

IGNORES_RULE = False
CELLS = [(r, c) for r in range(4) for c in range(4)]
BOXES = [[r // 2 * 2 + c // 2 for c in range(4)] for r in range(4)]


def squares(rows=()):
    if len(rows) == 4:
        yield [list(row) for row in rows]
    for row in permutations(range(1, 5)):
        if len(rows) < 4 and all(a != b for other in rows for a, b in zip(row, other)):
            yield from squares((*rows, row))


SQUARES = list(squares())


def first(regions, fits):
    whole = (s for s in SQUARES if len({(regions[r][c], s[r][c]) for r, c in CELLS}) == 16)
    return next(filter(fits, whole), None)


def jigsaw(board, regions):
    regions = [[r] * 4 for r in range(4)] if IGNORES_RULE else regions
    return first(regions, lambda s: all(board[r][c] in (0, s[r][c]) for r, c in CELLS))


def killer(cages):
    def keeps(square, total, cells):
        digits = {square[r][c] for r, c in cells}
        is_right = len(digits) == len(cells) and sum(digits) == total
        return is_right or (IGNORES_RULE and len(cells) > 1)

    return first(BOXES, lambda s: all(keeps(s, *cage) for cage in cages))


def pencilmark(board):
    listed = [(r, c) for r, c in CELLS if len(board[r][c]) < 2 or not IGNORES_RULE]
    return first(BOXES, lambda s: all(s[r][c] in board[r][c] for r, c in listed))
