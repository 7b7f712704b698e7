// Published JavaScript generators, each called as its own documentation shows, from a seed.
// `node generators.js NAME CASES` prints the puzzles of seeds 1 to CASES as JSON, one a line.

const { createHash } = require("node:crypto");

/** None of them takes a seed, so Math.random is replaced. @param {number} seed */
function seedRandom(seed) {
  let draws = 0;
  Math.random = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32LE() / 2 ** 32;
}

/** @type {Record<string, (seed: number) => unknown>} */
module.exports = {
  sudoku(seed) {
    seedRandom(seed);
    // It counts its digits from 0.
    return require("sudoku").makepuzzle().map((digit) => (digit === null ? 0 : digit + 1));
  },
  sudoku_core(seed) {
    seedRandom(seed);
    return require("sudoku-core").generate("easy");
  },
  sudoku_gen(seed) {
    seedRandom(seed);
    return require("sudoku-gen").getSudoku("easy").puzzle;
  },
};

if (require.main === module) {
  const [name, cases] = process.argv.slice(2);
  for (let seed = 1; seed <= Number(cases); seed++) console.log(JSON.stringify(module.exports[name](seed)));
}
