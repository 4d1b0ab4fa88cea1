// The report's data, and sums over it.

/**
 * @typedef {"automatic" | "blocks" | "risky" | "note"} Outcome
 * @typedef {[line: number, column: number, before?: string, hit?: string, after?: string]} Place
 * @typedef {{code: string, message: string, outcome: Outcome, library: string | null}} Cause
 * @typedef {{path: string, cause: Cause, library: string, places: Place[]}} Row The places of one cause in one file
 * @typedef {{name: string, isIn: boolean[], mayBeOlder: boolean}} Need What only some of the releases have
 * @typedef {[need: Need, uses: [file: number, lines: number[]][]]} UsedNeed
 * @typedef {object} Data
 * @property {string} project
 * @property {string} target
 * @property {string} rocm
 * @property {string[]} releases Oldest first
 * @property {string[]} files
 * @property {number} hipFiles
 * @property {string[]} refused
 * @property {string[]} passedOver
 * @property {Record<string, [summary: string, explanation: string]>} rules
 * @property {Cause[]} causes
 * @property {[file: number, cause: number, places: Place[]][]} rows
 * @property {UsedNeed[]} needs
 */

/** @type {Map<Outcome, string>} */
const OUTCOMES = new Map([
  ["blocks", "Blocks the build"],
  ["risky", "May misbehave"],
  ["note", "Worth knowing"],
  ["automatic", "Converts automatically"],
]);
const NO_LIBRARY = "Language and other";

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {Row[]} */
const allRows = data.rows.map(([file, number, places]) => {
  const cause = data.causes[number];
  return { path: data.files[file], cause, library: cause.library ?? NO_LIBRARY, places };
});

/** @param {number} number @param {string} noun */
const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
/** @param {Row[]} rows */
const total = (rows) => rows.reduce((sum, row) => sum + row.places.length, 0);
/** @param {Row[]} rows */
const fileCount = (rows) => new Set(rows.map((row) => row.path)).size;
/** @param {Row[]} rows @param {Outcome[]} outcomes */
const only = (rows, ...outcomes) => rows.filter((row) => outcomes.includes(row.cause.outcome));
/** @param {Row[]} rows */
const extent = (rows) => `${plural(total(rows), "place")} in ${plural(fileCount(rows), "file")}`;

/**
 * Groups, heaviest first; equal weights go by their number of places.
 * @param {Row[]} rows @param {(row: Row) => string} key @param {(rows: Row[]) => number} weigh
 */
function ranked(rows, key, weigh) {
  const groups = [...Map.groupBy(rows, key)].map(([name, rows]) => ({
    name,
    rows,
    weight: weigh(rows),
    size: total(rows),
  }));
  return groups.sort((a, b) => b.weight - a.weight || b.size - a.size);
}

/** The deepest folder that holds all of `paths`, with its closing slash. @param {string[]} paths */
function commonFolder(paths) {
  let folder = paths[0]?.replace(/[^/]*$/, "") ?? "";
  for (const path of paths) {
    while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  }
  return folder;
}
