"""Makes a PyPI package answer grid lines: `python pypi.py FOLDER`, where it is installed.

Each function calls one package as its documentation shows, and returns an answer line.
"""

import contextlib
import io
import logging
import sys
from pathlib import Path


def rows(line, blank=0):
    return [[blank if c == "." else int(c) for c in line[r : r + 9]] for r in range(0, 81, 9)]


def solved(board):
    """A board that is missing, or left with blanks, is how most packages say "no solution"."""
    if not board:
        return "none"
    cells = "".join(str(cell or 0) for row in board for cell in row)
    return "none" if "0" in cells or "." in cells else cells


def classified(boards):
    return " ".join([("none", "unique", "multiple")[len(boards)], *map(solved, boards)])


def basicsudoku(line):
    from basicsudoku import SudokuBoard, SudokuBoardException
    from basicsudoku.solvers import BasicSolver

    try:
        board = SudokuBoard(symbols=line)
        BasicSolver(board)
    except SudokuBoardException:
        return "none"
    return solved(board.symbols)


def dedoku(line):
    from dedoku import ContradictionError, InvalidGridError, solve

    try:
        return solved(solve(line, method="hybrid", assume_unique=False).grid.to_string())
    except (ContradictionError, InvalidGridError):
        return "none"


def dlxsudoku(line):
    from dlxsudoku import Sudoku, exceptions

    try:
        puzzle = Sudoku(line.replace(".", "0"))
        puzzle.solve()
    except exceptions.SudokuHasMultipleSolutionsError:
        return "multiple"
    except exceptions.SudokuException:
        return "none"
    return solved(puzzle.to_oneliner())


def dokusan(line):
    from dokusan import boards, exceptions, solvers

    try:
        return solved(str(solvers.backtrack(boards.Sudoku.from_string(line, boards.BoxSize(3, 3)))))
    except exceptions.DokusanError:
        return "none"


def easy_sudoku_solver(line):
    from sudoku_solver import SudokuSolver
    from sudoku_solver.board import CellException

    try:
        return solved(SudokuSolver(line.replace(".", "0")).solve())
    except CellException:
        return "none"


def fast_sudoku_solver(line):
    from fast_sudoku_solver.sudoku_solver import SudokuSolver

    # It also returns None at its documented limit of iterations, and only its log tells which.
    log = io.StringIO()
    logging.basicConfig(stream=log, level=logging.INFO, force=True)
    solution = SudokuSolver.solve(line)
    return "gaveup" if "aborting" in log.getvalue() else solved(solution)


def lib_sudoku(line):
    from lib_sudoku import solve

    try:
        return solved([solve(bytearray(cell for row in rows(line) for cell in row))])
    except ValueError:
        return "none"


def py_sudoku(line):
    from sudoku import Sudoku

    return solved(Sudoku(3, 3, board=rows(line, None)).solve().board)


def sudoku_engine(line):
    from sudoku import ClassicSudoku

    # Its README allows 0 for a blank too, but its own example then comes back unsolved.
    solution = ClassicSudoku(size=9, board=rows(line, None)).solve()
    return solved(solution and solution.board)


def sudoku_manager(line):
    from sudoku_manager.sudoku import Sudoku

    puzzle = Sudoku(rows(line, None))
    puzzle.solve()
    return solved(puzzle.solved_grid)


def sudoku_py(line):
    from sudoku_py import Sudoku

    puzzle = Sudoku(board=rows(line))
    puzzle.solve(solutions=2)
    return classified(puzzle.solutions)


def sudoku_solver_rs(line):
    from sudoku_solver_rs import from_str_line

    return solved(from_str_line(line))


def sudoku_solver_tim(line):
    from sudoku_solver_tim import Puzzle

    try:
        puzzle = Puzzle(rows(line))
        return solved(puzzle.grid) if puzzle.solve() else "none"
    except Exception as error:
        # The package reports a contradiction with a bare Exception.
        if type(error) is not Exception:
            raise
        return "none"


def sudoku_variants(line):
    from sudoku_variants import Sudoku, SudokuAI, rule

    solution = SudokuAI.solve(Sudoku(rows(line), [rule.Orthogonal(), rule.SubBoard()]), seed=1)
    return solved(solution and solution.board)


def sudoku9(line):
    # Importing the package would import its window too, which needs Qt.
    sys.path.append(f"{sys.path[0]}/sudoku9")
    from solver import SudokuSolver

    try:
        return solved(SudokuSolver([line[r : r + 9] for r in range(0, 81, 9)]).solve())
    except ValueError:
        return "none"


def sudokugen(line):
    from sudokugen.solver import NoSolution, solve

    try:
        return solved(solve(rows(line)))
    except NoSolution:
        return "none"


def sudokum(line):
    import random

    from sudokum import solve

    random.seed(1)
    # It makes ten random tries, so a failure does not claim that there is no solution.
    try:
        succeeded, board = solve(rows(line))
    except ValueError:
        return "none"
    return solved(board) if succeeded else "gaveup"


def sudokutools(line):
    from itertools import islice

    from sudokutools.solve import bruteforce
    from sudokutools.sudoku import Sudoku

    solutions = bruteforce(Sudoku.decode(line.replace(".", "0")))
    return classified([solution.encode() for solution in islice(solutions, 2)])


def xudoku(line):
    from exact_cover.error import NoSolution
    from xudoku import Sudoku

    puzzle = Sudoku(9)
    puzzle.read([",".join(map(str, row)) for row in rows(line)])
    try:
        return solved(puzzle.solve()._sudo.tolist())
    except NoSolution:
        return "none"


def main():
    folder = Path(sys.argv[1])
    sys.path.insert(0, str(folder))
    solve = globals()[folder.name.replace("-", "_")]
    for line in sys.stdin:
        with contextlib.redirect_stdout(io.StringIO()):
            answer = solve(line.strip())
        print(answer, flush=True)


if __name__ == "__main__":
    main()
