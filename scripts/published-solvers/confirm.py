"""Judges one solver on one grid in a fresh process, with no help from Ninefold."""

import re
import resource
import signal
import subprocess

HOUSES = [
    *([9 * row + i for i in range(9)] for row in range(9)),
    *([9 * i + column for i in range(9)] for column in range(9)),
    *([box // 3 * 27 + box % 3 * 3 + i // 3 * 9 + i % 3 for i in range(9)] for box in range(9)),
]
CLASSES = ("none", "unique", "multiple")
# Processor time, so that a busy machine makes no stall. A second of it is for starting up.
STALL_SECONDS = 3


def clashes(grid):
    givens = ([grid[cell] for cell in house if grid[cell] != "."] for house in HOUSES)
    return any(len(digits) != len(set(digits)) for digits in givens)


def count(grid):
    """The number of solutions, up to two: each step tries the cell or digit with fewest options."""
    if clashes(grid):
        return 0
    options = {cell: set("123456789") for cell in range(81) if grid[cell] == "."}
    for house in HOUSES:
        for cell in options.keys() & house:
            options[cell] -= {grid[other] for other in house}
    if not options:
        return 1
    choices = [[(cell, digit) for digit in sorted(digits)] for cell, digits in options.items()]
    for house in HOUSES:
        for digit in sorted(set("123456789") - {grid[cell] for cell in house}):
            choices.append([(cell, digit) for cell in house if digit in options.get(cell, ())])
    found = 0
    for cell, digit in min(choices, key=len):
        if found < 2:
            found += count(grid[:cell] + digit + grid[cell + 1 :])
    return min(found, 2)


def solves(solution, grid):
    keeps = all(given in (".", digit) for given, digit in zip(grid, solution))
    return keeps and re.fullmatch("[1-9]{81}", solution) and not clashes(solution)


def answer_of_qqwing(output):
    last = output.splitlines()[-1]
    solution, _, solutions = last.rstrip(",").rpartition(",")
    return [CLASSES[min(int(solutions), 2)], solution] if solution.isdigit() else ["none"]


def judge(command, grid):
    """Returns `wrong`, `crash`, `stall` or None, and what the solver did, in words."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (STALL_SECONDS, STALL_SECONDS + 1))

    ran = subprocess.run(
        command, input=grid + "\n", capture_output=True, text=True, preexec_fn=limit, check=False
    )
    if ran.returncode in (-signal.SIGXCPU, -signal.SIGKILL):
        return "stall", "no answer"
    if ran.returncode:
        errors = re.findall(r"^[\w.]*?(\w*(?:Error|Exception))\b", ran.stderr, re.MULTILINE)
        return "crash", f"`{errors[-1]}`" if errors else f"exit code {ran.returncode}"
    words = answer_of_qqwing(ran.stdout) if command[0] == "qqwing" else ran.stdout.split()
    if words == ["gaveup"]:
        return "stall", "gives up"
    if not all(solves(word, grid) for word in words if word not in CLASSES):
        return "wrong", "an invalid solution"
    if not words:
        return "wrong", "an empty answer"
    if words[0] in CLASSES and words[0] != CLASSES[count(grid)]:
        return "wrong", f"says `{words[0]}`"
    return None, "right"
