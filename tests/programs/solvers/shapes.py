"""One right backtracker, in the shapes that people give it. The tests plant mistakes in its text."""


def fits(board, row, column, digit):
    if digit in board[row]:
        return False
    for line in board:
        if line[column] == digit:
            return False
    top, left = row - row % 3, column - column % 3
    for line in board[top : top + 3]:
        if digit in line[left : left + 3]:
            return False
    return True


def is_valid(board):
    for row, column in ((row, column) for row in range(9) for column in range(9)):
        digit, board[row][column] = board[row][column], 0
        is_clash = digit != 0 and not fits(board, row, column, digit)
        board[row][column] = digit
        if is_clash:
            return False
    return True


def search(board, place=0):
    if place == 81:
        return True
    row, column = divmod(place, 9)
    if board[row][column] != 0:
        return search(board, place + 1)
    for digit in range(1, 10):
        if fits(board, row, column, digit):
            board[row][column] = digit
            if search(board, place + 1):
                return True
            board[row][column] = 0
    return False


def solve(board):
    return is_valid(board) and search(board)


def rows_of(cells):
    return [list(cells[start : start + 9]) for start in range(0, 81, 9)]


def returning(grid):
    board = [row[:] for row in grid]
    return board if solve(board) else None


def from_string(text):
    board = rows_of([int(symbol) for symbol in text.replace(".", "0")])
    if not solve(board):
        raise ValueError("no solution")
    return "".join(str(digit) for row in board for digit in row)


def flat_with_none(cells):
    board = rows_of([0 if cell is None else cell for cell in cells])
    is_solved = solve(board)
    return is_solved, [digit for row in board for digit in row]


def solutions(board, place=0):
    if place == 0 and not is_valid(board):
        return
    row, column = divmod(place, 9)
    if place == 81:
        yield board
    elif board[row][column]:
        yield from solutions(board, place + 1)
    else:
        for board[row][column] in [d for d in range(1, 10) if fits(board, row, column, d)]:
            yield from solutions(board, place + 1)
        board[row][column] = 0


def count(board):
    return sum(1 for _ in solutions(board))


def hint(board):
    for row, column in ((row, column) for row in range(9) for column in range(9)):
        digits = [digit for digit in range(1, 10) if fits(board, row, column, digit)]
        if board[row][column] == 0 and len(digits) == 1:
            return row, column, digits[0]
    return None


class Solution:
    def solveSudoku(self, board):
        numbers = [[0 if cell == "." else ord(cell) - ord("0") for cell in row] for row in board]
        if solve(numbers):
            board[:] = [[str(digit) for digit in row] for row in numbers]


class Sudoku:
    def __init__(self, grid):
        self.cells = [row[:] for row in grid]

    def solve(self):
        return solve(self.cells)


print("An example, solved on import:", solve(rows_of([0] * 81)))
