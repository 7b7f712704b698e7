// ninefold stress --solver 'node examples/adapters/solver.js'
//
// The last lines speak the protocol: keep those, and put your own solver in place of `solve`.
// This one is an exact cover search. It passes the default mix, on which plain backtrackers stall,
// because it learns which constraints run out of options, and starts again with those first.

const FIRST_BUDGET = 500;

// Option 9 * cell + digit meets four constraints: its cell, and its digit in a row, column and box.
const MEETS = Array.from({ length: 729 }, (_, option) => {
  const [row, column, digit] = [Math.floor(option / 81), Math.floor(option / 9) % 9, option % 9];
  const box = row - (row % 3) + Math.floor(column / 3);
  return [9 * row + column, 81 + 9 * row + digit, 162 + 9 * column + digit, 243 + 9 * box + digit];
});
const OPTIONS = Array.from({ length: 324 }, (_, constraint) =>
  [...MEETS.keys()].filter((option) => MEETS[option].includes(constraint)),
);
const MET = 100;

/** Up to two solutions, and the nodes visited. @param {string} grid */
function solve(grid) {
  const [cells, found] = [[...grid], new Set()];
  const [blocked, weights] = [new Int32Array(729), new Int32Array(324).fill(1)];
  // The options left for each constraint, and MET more once it is met.
  const sizes = new Int32Array(324).fill(9);
  let [loops, limit] = [0, 0];

  /** Takes an option, or with -1 takes it back. @param {number} option @param {number} step */
  const take = (option, step) => {
    for (const constraint of MEETS[option]) {
      sizes[constraint] += step * MET;
      for (const rival of OPTIONS[constraint]) {
        blocked[rival] += step;
        if (blocked[rival] === Math.max(step, 0)) for (const own of MEETS[rival]) sizes[own] -= step;
      }
    }
  };

  const visit = () => {
    loops++;
    let best = -1;
    for (let own = 0; own < 324 && (best < 0 || sizes[best] > 1); own++) {
      const isBetter = best < 0 || sizes[own] < 2 || sizes[own] * weights[best] < sizes[best] * weights[own];
      if (sizes[own] < MET && isBetter) best = own;
    }
    if (best < 0) return void found.add(cells.join(""));
    if (sizes[best] === 0) weights[best]++;
    for (const option of OPTIONS[best]) {
      if (blocked[option] || found.size > 1 || loops >= limit) continue;
      cells[Math.floor(option / 9)] = String((option % 9) + 1);
      take(option, 1);
      visit();
      take(option, -1);
    }
  };

  for (const [cell, digit] of cells.entries()) {
    if (digit === ".") continue;
    if (blocked[9 * cell + Number(digit) - 1]) return { found: [], loops: 1 };
    take(9 * cell + Number(digit) - 1, 1);
  }
  while (found.size < 2 && loops >= limit) {
    limit = 2 * loops + FIRST_BUDGET;
    visit();
  }
  return { found: [...found], loops };
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { found, loops } = solve(line.trim());
    console.log(["none", "unique", "multiple"][found.length], ...found, `loops=${loops}`);
  });
