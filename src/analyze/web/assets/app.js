// The page's state, and what each control does to it.

import { Board, cellOf, indexOf } from "./board.js";
import { element, say, setBusy, stepSummary, table, techniqueName } from "./panel.js";

const BLANK = ".".repeat(81);
const TITLES = {
  none: "No solution",
  unique: "One solution",
  multiple: "Several solutions",
  mistake: "Check your entries",
  solved: "Solved",
};
const WELCOME = {
  title: "Enter a puzzle",
  text: "Type its givens into the grid, paste it anywhere on this page, or generate one.",
};
const READY = { title: "Your move", text: "Fill in a cell, or ask for a hint." };

const control = (id) => document.getElementById(id);
const fresh = (grid) => ({ grid, entries: grid, removed: [] });
const withSymbol = (line, index, symbol) => line.slice(0, index) + symbol + line.slice(index + 1);

/** As the API takes it; `entries` repeats the givens. Replaced and never changed, for undo. */
let position = fresh(BLANK);
const past = [];
/** What the last answer points at on the board. */
let marks = {};
let showsCandidates = false;
let candidates = { of: null, cells: null };
let queue = Promise.resolve();
let waiting = 0;
const board = new Board(enter);

class Outdated extends Error {}

async function ask(route, question) {
  const asked = position;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  const response = await fetch(`api/v1/${route}`, request).catch(() => {
    throw new Error("The server does not answer. Is ninefold serve still running?");
  });
  const answer = await response.json();
  if (position !== asked) throw new Outdated();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Runs actions one after another, so that each sees what the last one did. */
function run(action = () => {}) {
  setBusy(++waiting > 0);
  queue = queue
    .then(action)
    .then(async () => {
      const wanted = showsCandidates || marks.remove?.length;
      if (wanted && candidates.of !== position) {
        candidates = { of: position, cells: (await ask("candidates", position)).candidates };
      }
    })
    .catch((error) => {
      if (!(error instanceof Outdated)) say({ title: "That did not work", text: error.message, bad: true });
    })
    .finally(() => {
      draw();
      setBusy(--waiting > 0);
    });
}

function draw() {
  board.draw(position, showsCandidates || marks.remove?.length ? candidates.cells : null, marks);
  control("eliminations").ariaPressed = showsCandidates;
  control("undo").disabled = !past.length;
}

function link() {
  const zeros = (line) => line.replaceAll(".", "0");
  const entries = position.entries === position.grid ? "" : `&entries=${zeros(position.entries)}`;
  return location.href.split("#")[0] + (position.entries === BLANK ? "" : `#grid=${zeros(position.grid)}${entries}`);
}

function show(next) {
  position = next;
  marks = {};
  say(position.grid === BLANK || control("givens").checked ? WELCOME : READY);
  if (position.grid === BLANK) control("givens").checked = true;
  draw();
  // Browsers limit how often the address may change, and typing can be faster.
  clearTimeout(show.timer);
  show.timer = setTimeout(() => history.replaceState(null, "", link()), 200);
}

function change(next) {
  if (JSON.stringify(next) === JSON.stringify(position)) return;
  past.push(position);
  show(next);
}

function enter(symbol) {
  const [index, isGiven] = [board.selected, control("givens").checked];
  const { grid, entries, removed } = position;
  if (isGiven || grid[index] === ".") {
    change({
      grid: isGiven ? withSymbol(grid, index, symbol) : grid,
      entries: withSymbol(entries, index, symbol),
      // Earlier removals may rest on the digit that goes.
      removed: entries[index] === "." ? removed : [],
    });
    run();
  } else {
    say({ title: "That cell is a given", text: "Switch from Answers to Givens to change the puzzle itself." });
  }
  return isGiven;
}

function play(next = position) {
  control("answers").checked = next.grid !== BLANK;
  control("givens").checked = next.grid === BLANK;
  change(next);
}

function apply({ place, remove }) {
  const entries = place.reduce((line, triple) => withSymbol(line, indexOf(triple), triple[2]), position.entries);
  showsCandidates ||= remove.length > 0;
  play({ ...position, entries, removed: [...position.removed, ...remove] });
}

async function load(text) {
  const fields = new URLSearchParams(text.trim().match(/#(grid=\S*)$/)?.[1]);
  const { grid, count } = await ask("read", { text: fields.get("grid") ?? text });
  const answers = fields.has("entries") ? (await ask("read", { text: fields.get("entries") })).grid : grid;
  const entries = [...grid].map((given, index) => (given === "." ? answers[index] : given)).join("");
  play({ grid, entries, removed: [] });
  say(count > 1 ? { ...READY, text: `This is the first of ${count} puzzles. ${READY.text}` } : READY);
}

function showVerdict(analysis, more = []) {
  const { class: kind, cells, solutions, rating, difficulty, text } = analysis;
  marks = kind === "none" ? { faults: cells } : { cells, solutions };
  const detail = text.split(": ")[1];
  say({
    title: TITLES[kind],
    text: detail && detail.replace(/^(the|two) /, (word) => word[0].toUpperCase() + word.slice(1)),
    badge: difficulty && `${rating.toFixed(1)} · ${difficulty}`,
    bad: kind === "none",
    more,
  });
}

const analyze = () => ask("analyze", { grid: position.grid });

const actions = {
  async analyze() {
    const analysis = await analyze();
    if (analysis.class === "unique") play();
    showVerdict(analysis, stepSummary(analysis.steps));
  },

  async hint() {
    const { kind, text, cells, step } = await ask("hint", position);
    if (!step) {
      const bad = kind === "mistake" || kind === "none";
      marks = bad ? { faults: cells } : { cells };
      return say({ title: TITLES[kind], text, bad });
    }
    play();
    marks = step;
    const onclick = () => {
      apply(step);
      control("hint").focus({ preventScroll: true });
      run();
    };
    const button = element("button", { id: "apply", className: "primary", onclick }, "Apply");
    say({ title: techniqueName(step.technique), badge: step.rating.toFixed(1), text, button });
  },

  async peek() {
    const { cell, digits, text } = await ask("peek", { grid: position.grid, cell: cellOf(board.selected) });
    if (digits.length === 1) apply({ place: [[...cell, digits[0]]], remove: [] });
    marks = { cells: [cell] };
    say({ title: "Peek", text, bad: !digits.length });
  },

  async solve() {
    const analysis = await analyze();
    if (analysis.solutions.length) play({ ...position, entries: analysis.solutions[0], removed: [] });
    showVerdict(analysis);
  },

  async stats() {
    const { class: kind, grid, steps, rating, stats } = await analyze();
    const time = (micros) => (micros < 1000 ? `${micros} µs` : `${(micros / 1000).toFixed(1)} ms`);
    const rows = [
      ["Givens", grid.replaceAll(".", "").length],
      ["Solver loops", stats.loops],
      ["Solver time", time(stats.solver_micros)],
      ["Logical steps", steps.length],
      ["Logic time", time(stats.logic_micros)],
      ["Rating", rating?.toFixed(1) ?? "none"],
    ];
    marks = {};
    say({ title: "Stats", badge: TITLES[kind], more: [table(rows)] });
  },

  async generate() {
    const difficulty = control("difficulty").value;
    const made = await ask("generate", { difficulty });
    play(fresh(made.grid));
    say({ title: "New puzzle", badge: difficulty, text: `Its case id is ${made.case}` });
  },

  async share() {
    const copied = await navigator.clipboard?.writeText(link()).then(() => true, () => false);
    marks = {};
    say({ title: copied ? "Link copied" : "Copy this link", text: link() });
  },

  eliminations: () => (showsCandidates = !showsCandidates),
  undo: () => past.length && show(past.pop()),
  clear: () => play(fresh(BLANK)),
  load: () => load(control("text").value),
};

for (const [id, action] of Object.entries(actions)) {
  control(id).addEventListener("click", () => run(action));
}

document.addEventListener("paste", (event) => {
  if (event.target === control("text")) return;
  const text = event.clipboardData.getData("text");
  run(() => load(text));
});

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isUndo && event.target !== control("text")) run(actions.undo);
});

const followLink = () => location.hash.startsWith("#grid=") && load(location.hash);
window.addEventListener("hashchange", () => run(followLink));
say(WELCOME);
draw();
run(followLink);
