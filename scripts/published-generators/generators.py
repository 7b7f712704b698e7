"""Published Python generators, each called as its own documentation shows, from a seed.

`python3 generators.py NAME CASES SECONDS` prints the puzzles of seeds 1 to CASES as JSON, one a line.
A call that takes over SECONDS of processor time raises TimeoutError.
"""

import json
import random
import signal
import sys

Rows = list[list[int]]


def dokusan(seed: int) -> str:
    from dokusan import generators

    random.seed(seed)
    return str(generators.random_sudoku(avg_rank=150))


def py_sudoku(seed: int) -> Rows:
    from sudoku import Sudoku

    return Sudoku(3, seed=seed).difficulty(0.5).board


def sudokugen(seed: int) -> Rows:
    from sudokugen.generator import Difficulty, generate

    random.seed(seed)
    puzzle, _solution = generate(difficulty=Difficulty.MEDIUM)
    return puzzle


def sudokum(seed: int) -> Rows:
    import sudokum as package

    random.seed(seed)
    return package.generate(mask_rate=0.5)


def sudoku_py(seed: int) -> Rows:
    from sudoku_py import SudokuGenerator

    random.seed(seed)
    generator = SudokuGenerator(board_size=9)
    generator.generate(cells_to_remove=50, symmetry_removal=True)
    generator.board_exchange_values(dict(zip("abcdefghi", range(9, 0, -1))))
    return generator.board


def sudoku_manager(seed: int) -> Rows:
    from sudoku_manager.sudoku import Sudoku

    random.seed(seed)
    return Sudoku.generate_grid(1)


def give_up(*_: object) -> None:
    raise TimeoutError


if __name__ == "__main__":
    signal.signal(signal.SIGPROF, give_up)
    for number in range(1, int(sys.argv[2]) + 1):
        signal.setitimer(signal.ITIMER_PROF, float(sys.argv[3]))
        try:
            print(json.dumps(globals()[sys.argv[1]](number)))
        except Exception as error:  # noqa: BLE001
            print(json.dumps({"raised": type(error).__name__}))
