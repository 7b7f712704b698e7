// Makes an npm package answer grid lines: `node npm.js FOLDER NAME`, with it installed in FOLDER.
const { createRequire } = require("node:module");
const { createInterface } = require("node:readline");

const [folder, name] = process.argv.slice(2);
const library = createRequire(`${folder}/`)(name);

const cells = (line, blank, first) => [...line].map((c) => (c === "." ? blank : c - 1 + first));
const fromZero = (board) => Array.from(board, (digit) => digit + 1).join("");

const solvers = {
  "@algorithm.ts/sudoku": (line) => {
    const solution = Array(81).fill(-1);
    const solver = new library.SudokuSolver({ childMatrixWidth: 3 });
    return solver.solve(cells(line, -1, 0), solution) ? fromZero(solution) : "none";
  },
  sudoku: (line) => {
    const board = library.solvepuzzle(cells(line, null, 0));
    return board ? fromZero(board) : "none";
  },
  "sudoku-core": (line) => {
    const { solved, board } = library.solve(cells(line, null, 1));
    return solved ? board.map((digit) => digit ?? ".").join("") : "none";
  },
};

createInterface({ input: process.stdin }).on("line", (line) => console.log(solvers[name](line)));
