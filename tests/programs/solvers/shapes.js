// One right backtracker, in the shapes that people give it.

const sees = (a, b) => {
  const [row, column, otherRow, otherColumn] = [Math.floor(a / 9), a % 9, Math.floor(b / 9), b % 9];
  const sameBox = row - (row % 3) === otherRow - (otherRow % 3) && column - (column % 3) === otherColumn - (otherColumn % 3);
  return a !== b && (row === otherRow || column === otherColumn || sameBox);
};
const PEERS = Array.from({ length: 81 }, (_, a) => [...Array(81).keys()].filter((b) => sees(a, b)));
const fits = (cells, at, digit) => PEERS[at].every((peer) => cells[peer] !== digit);

function search(cells) {
  const at = cells.indexOf(0);
  if (at < 0) return true;
  for (let digit = 1; digit <= 9; digit++) {
    if (!fits(cells, at, digit)) continue;
    cells[at] = digit;
    if (search(cells)) return true;
  }
  cells[at] = 0;
  return false;
}

function solveFlat(cells) {
  return cells.every((digit, at) => digit === 0 || fits(cells, at, digit)) && search(cells);
}

class Solver {
  async solve(text) {
    const cells = [...text.replaceAll(".", "0")].map(Number);
    if (!solveFlat(cells)) throw new Error("unsolvable");
    return cells.join("");
  }
}

console.log("An example, solved on import:", solveFlat(Array(81).fill(0)));
module.exports = { Solver };
