"""Installs the published solvers in FOLDER, stress-tests them, and prints the tables.

    python3 scripts/published-solvers/run.py FOLDER [NAME...]

It needs Python 3.11, npm, cargo, Debian's qqwing, and `ninefold` on the PATH. It runs other
people's code. Results stay in FOLDER, so a second call tests only the solvers that it names or
that have none.
"""

import json
import shlex
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import confirm

HERE = Path(__file__).resolve().parent
LIST = tomllib.loads((HERE / "solvers.toml").read_text())
# Each mix with its cases. After the timeouts the rest of a mix is skipped.
MIXES = {"easy": 200, "published": 40, "deep": 400}
STRESS = "ninefold stress --seed 1 --threads 1 --max-timeouts 4 --json"
OUTCOMES = {"timeout": "stall", "gave-up": "stall", "crash": "crash"}
GRIDS = ("no solution", "one solution", "several solutions")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def install(folder, name, registry, version, **_):
    """Returns the command that makes the solver answer grid lines."""
    if registry == "PyPI":
        python, target = folder / "venv/bin/python", folder / "pypi" / name
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if not python.exists():
            run(sys.executable, "-m", "venv", folder / "venv")
            run(*pip, *LIST["python_dependencies"])
        # Several packages have a module of the same name, so each gets its own folder.
        if not target.exists():
            run(*pip, "--no-deps", "--target", target, f"{name}=={version}")
        return [python, "-B", HERE / "pypi.py", target]
    if registry == "npm":
        options = ["--silent", "--ignore-scripts", "--save-exact", "--prefix", folder / "npm"]
        run("npm", "install", *options, f"{name}@{version}")
        return ["node", HERE / "npm.js", folder / "npm", name]
    if registry == "crates.io":
        paths = ["--manifest-path", HERE / "crates/Cargo.toml", "--target-dir", folder / "crates"]
        run("cargo", "build", "--quiet", "--release", "--locked", *paths)
        return [folder / "crates/release/published-crates", name]
    if version not in run(name, "--version"):
        sys.exit(f"{name} is not version {version}")
    return [name, "--solve", "--count-solutions", "--csv"]


def stress(command, mix, cases):
    solver = ["--preset", "qqwing"] if command[0] == "qqwing" else ["--solver", shlex.join(command)]
    with tempfile.TemporaryDirectory() as out:
        options = [*STRESS.split(), "--mix", mix, "--cases", str(cases), "--out", out, *solver]
        ran = subprocess.run(options, capture_output=True, text=True, check=False)
    if ran.returncode not in (0, 1):
        sys.exit(f"{shlex.join(options)} failed:\n{ran.stderr}")
    return json.loads(ran.stdout)


def examine(command):
    """Counts the faults of each finding that is confirmed, and keeps the grids that confirm it."""
    counts, examples = Counter(), []
    for mix, cases in MIXES.items():
        summary = stress(command, mix, cases)
        counts["cases"] += summary["cases"] - summary["skipped"]
        for finding in summary["findings"]:
            outcome, confirmed = OUTCOMES.get(finding["kind"], "wrong"), False
            for grid in dict.fromkeys([finding["shrunk"] or finding["grid"], finding["grid"]]):
                if confirmed and outcome == "stall":
                    break
                seen, words = confirm.judge(command, grid)
                if seen == outcome:
                    confirmed = True
                    # A grid that stalls a solver is likely to stall the count too.
                    solutions = None if outcome == "stall" else confirm.count(grid)
                    examples.append(
                        {"outcome": outcome, "words": words, "grid": grid, "solutions": solutions}
                    )
            counts[outcome if confirmed else "unconfirmed"] += finding["count"]
    return {"counts": counts, "examples": examples}


def row(solver, result):
    """Returns the heading that the solver belongs under, and its row."""
    examples, counts = result["examples"], result["counts"]
    faults = [example for example in examples if example["outcome"] != "stall"]
    claimed = [fault for fault in faults if solver["rejects"] or fault["solutions"] == 1]
    heading = 0 if claimed else 1 if faults else 2
    shown = claimed or faults or examples
    cells = [f"{solver['name']} {solver['version']}", solver["registry"]]
    cells += [str(counts.get(key, 0)) for key in ("cases", "wrong", "crash", "stall")]
    if shown:
        best = max(shown, key=lambda example: example["grid"].count("."))
        if confirm.clashes(best["grid"]):
            kind = "givens that clash"
        elif best["outcome"] == "stall":
            kind = f"{81 - best['grid'].count('.')} givens"
        else:
            kind = GRIDS[best["solutions"]]
        cells += [f"{kind}: {best['words']}", f"`{best['grid']}`"]
    else:
        cells += ["", ""]
    return heading, f"| {' | '.join(cells)} |"


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder, named = Path(sys.argv[1]).resolve(), sys.argv[2:]
    (folder / "results").mkdir(parents=True, exist_ok=True)
    rows, unconfirmed = [], 0
    for solver in LIST["solvers"]:
        saved = folder / "results" / f"{solver['registry']}-{solver['name'].replace('/', '-')}.json"
        if solver["name"] in named or not saved.exists():
            print(f"testing {solver['name']}", file=sys.stderr, flush=True)
            command = [str(word) for word in install(folder, **solver)]
            saved.write_text(json.dumps(examine(command), indent=1))
        result = json.loads(saved.read_text())
        rows.append(row(solver, result))
        unconfirmed += result["counts"].get("unconfirmed", 0)
    headings = (
        "Faults within what is claimed",
        "Faults only outside it",
        "No wrong answer or crash",
    )
    for number, heading in enumerate(headings):
        print(f"## {heading}\n")
        print("| solver | from | cases | wrong | crashes | stalls | shown by | smallest grid |")
        print("| --- " * 8 + "|")
        print(*(text for under, text in rows if under == number), "", sep="\n")
    print(f"Left out, because a fresh process did not confirm them: {unconfirmed} faults.")


if __name__ == "__main__":
    main()
