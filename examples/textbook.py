"""ninefold test examples/textbook.py:solve

The backtracker of the textbooks, with the mistake that most of them have.
"""


def fits(board: list[list[int]], row: int, column: int, digit: int) -> bool:
    top, left = row - row % 3, column - column % 3
    return all(
        digit not in (board[row][i], board[i][column], board[top + i // 3][left + i % 3])
        for i in range(9)
    )


def solve(board: list[list[int]]) -> bool:
    for row in range(9):
        for column in range(9):
            if board[row][column] == 0:
                for digit in range(1, 10):
                    if fits(board, row, column, digit):
                        board[row][column] = digit
                        if solve(board):
                            return True
                        board[row][column] = 0
                return False
    return True
