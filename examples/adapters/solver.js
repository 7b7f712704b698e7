// ninefold stress --solver 'node examples/adapters/solver.js'

// The row, column and box of each cell, as houses 0 to 26.
const HOUSES = Array.from({ length: 81 }, (_, cell) => {
  const [row, column] = [Math.floor(cell / 9), cell % 9];
  return [row, 9 + column, 18 + row - (row % 3) + Math.floor(column / 3)];
});

// A plain backtracker that stops at two solutions. Put your own solver in its place.
function solve(cells, found = []) {
  const used = Array(27).fill(0);
  for (let cell = 0; cell < 81; cell++) {
    for (const house of cells[cell] === "." ? [] : HOUSES[cell]) {
      if (used[house] & (1 << cells[cell])) return found;
      used[house] |= 1 << cells[cell];
    }
  }
  let best = null;
  HOUSES.forEach(([row, column, box], cell) => {
    if (cells[cell] !== ".") return;
    const taken = used[row] | used[column] | used[box];
    const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => !(taken & (1 << digit)));
    if (!best || digits.length < best.digits.length) best = { cell, digits };
  });
  if (!best) found.push(cells);
  for (const digit of best ? best.digits : []) {
    if (found.length < 2) solve(cells.slice(0, best.cell) + digit + cells.slice(best.cell + 1), found);
  }
  return found;
}

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const found = solve(line);
  console.log(["none", "unique", "multiple"][found.length], ...found);
});
