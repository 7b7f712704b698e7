import shapes from "./shapes.js";

export default async function solve(rows) {
  const line = await new shapes.Solver().solve(rows.map((row) => row.join("")).join("")).catch(() => null);
  return line && line.match(/.{9}/g).map((row) => [...row].map(Number));
}
