// @ts-check
// Draws the report from its data. Text reaches the page only as text nodes, and long lists are drawn on demand.

/**
 * @typedef {"automatic" | "blocks" | "risky" | "note"} Outcome
 * @typedef {[major: number, minor: number]} Release
 * @typedef {[line: number, column: number, before: string, hit: string, after: string]} Place
 * @typedef {{code: string, message: string, outcome: Outcome, library: string | null, release: Release | null}} Cause
 * @typedef {{path: string, cause: Cause, library: string, count: number, places: Place[]}} Row
 * @typedef {Node | string} Child
 * @typedef {object} Data
 * @property {string} project
 * @property {string} target
 * @property {Release} rocm
 * @property {string} oldest
 * @property {string[]} files
 * @property {string[]} refused
 * @property {Record<string, [summary: string, explanation: string]>} rules
 * @property {Cause[]} causes
 * @property {[file: number, cause: number, count: number, places: Place[]][]} rows
 */

/** @type {[Outcome, string][]} */
const OUTCOMES = [
  ["blocks", "Blocks the build"],
  ["risky", "May misbehave"],
  ["note", "Worth knowing"],
  ["automatic", "Converts automatically"],
];
const NO_LIBRARY = "Language and other";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
/** @type {Row[]} */
const allRows = data.rows.map(([file, number, count, places]) => {
  const cause = data.causes[number];
  return { path: data.files[file], cause, library: cause.library ?? NO_LIBRARY, count, places };
});
/** A folder with its closing slash, a file, or nothing. */
let scope = "";

/** @param {string} tag @param {string} className @param {Child[]} children */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => void} action */
function link(label, action) {
  return Object.assign(element("button", "link", label), { title: label, onclick: action });
}

/** Text whose `quoted` parts are code. @param {string} text */
const prose = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));
/** @param {number} number @param {string} noun */
const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
/** @param {Row[]} rows */
const total = (rows) => rows.reduce((sum, row) => sum + row.count, 0);
/** @param {Row[]} rows */
const fileCount = (rows) => new Set(rows.map((row) => row.path)).size;
/** @param {Row[]} rows @param {Outcome[]} outcomes */
const only = (rows, ...outcomes) => rows.filter((row) => outcomes.includes(row.cause.outcome));
/** @param {Row[]} rows */
const extent = (rows) => `${plural(total(rows), "place")} in ${plural(fileCount(rows), "file")}`;
/** @param {Release} release */
const order = ([major, minor]) => major * 1000 + minor;

/**
 * Groups, heaviest first; equal weights go by their number of places.
 * @param {Row[]} rows @param {(row: Row) => string} key @param {(rows: Row[]) => number} weigh
 */
function ranked(rows, key, weigh) {
  const groups = [...Map.groupBy(rows, key)].map(([name, rows]) => ({ name, rows, weight: weigh(rows), size: total(rows) }));
  return groups.sort((a, b) => b.weight - a.weight || b.size - a.size);
}

/**
 * Draws the first items, and more on request.
 * @template T @param {T[]} items @param {number} step @param {(item: T) => Child} draw
 */
function paged(items, step, draw) {
  const list = element("div", "");
  /** @param {number} from @param {number} to */
  const show = (from, to) => {
    list.append(...items.slice(from, to).map(draw));
    if (to < items.length) {
      const more = link(`Show more (${(items.length - to).toLocaleString("en")} left)`, () => {
        more.remove();
        show(to, to + 200);
      });
      list.append(more);
    }
  };
  show(0, step);
  return list;
}

/** @param {Child[]} title @param {Row[]} rows @param {() => Child[]} draw @param {boolean} open */
function folded(title, rows, draw, open) {
  const details = element("details", "", element("summary", "", element("span", "quiet", extent(rows)), ...title));
  details.addEventListener("toggle", () => details.append(element("div", "", ...draw())), { once: true });
  details.toggleAttribute("open", open);
  return details;
}

/** @param {Row[]} rows @param {number} whole */
function bar(rows, whole) {
  const stack = element("div", "bar");
  stack.style.width = `${(100 * total(rows)) / whole}%`;
  for (const [outcome, label] of OUTCOMES) {
    const count = total(only(rows, outcome));
    if (count > 0) {
      const part = Object.assign(element("span", outcome), { title: `${label}: ${count}` });
      part.style.flex = `${count}`;
      stack.append(part);
    }
  }
  return stack;
}

/** @param {Row[]} rows @param {(row: Row) => string} key @param {(name: string) => void} choose */
function chart(rows, key, choose) {
  const groups = ranked(rows, key, (rows) => total(only(rows, "blocks", "risky")));
  const largest = groups.reduce((most, group) => Math.max(most, group.size), 0);
  return paged(groups, 10, ({ name, rows, weight, size }) => {
    const counts = element("span", "quiet", `${weight.toLocaleString("en")} left of ${size.toLocaleString("en")}`);
    return element("div", "chart", link(name, () => choose(name)), bar(rows, largest), counts);
  });
}

/** @param {Row[]} rows */
function overview(rows) {
  const [automatic, blocks, risky] = [only(rows, "automatic"), only(rows, "blocks"), only(rows, "risky")];
  const work = total(automatic) + total(blocks) + total(risky);
  if (work === 0) {
    return [element("p", "", allRows.length > rows.length ? "No work matches these filters." : "Nothing needs converting.")];
  }
  /** @param {string} tone @param {string} value @param {string} label @param {string} detail */
  const figure = (tone, value, label, detail) =>
    element("div", tone, element("strong", "", value), label, element("div", "quiet", detail));
  // Rounded down, so that 100% means all.
  const share = Math.floor((1000 * total(automatic)) / work) / 10;
  const finished = fileCount(rows) - fileCount([...blocks, ...risky]);
  const figures = [
    figure("automatic", `${share}%`, "converts automatically", extent(automatic)),
    figure("blocks", total(blocks).toLocaleString("en"), "block the build", `in ${plural(fileCount(blocks), "file")}`),
    figure("risky", total(risky).toLocaleString("en"), "may misbehave", `in ${plural(fileCount(risky), "file")}`),
    figure("", finished.toLocaleString("en"), "need no person", `of ${plural(fileCount(rows), "file")} with findings`),
  ];
  return [element("div", "figures", ...figures), bar(rows, total(rows))];
}

/** @param {Row[]} rows */
function releases(rows) {
  const dated = rows.filter((row) => row.cause.release);
  const groups = ranked(dated, (row) => row.cause.release?.join(".") ?? "", (rows) => order(rows[0].cause.release ?? [0, 0]));
  const later = groups.filter((group) => group.weight > order(data.rocm)).reverse();
  const stuck = total(only(rows, "blocks").filter((row) => !row.cause.release));
  const verdict = [
    element("strong", "", `The lowest release with every HIP name that this code needs is ROCm ${groups[0]?.name ?? `${data.oldest} or earlier`}. `),
    later.length === 0 ? `No release after ${data.rocm.join(".")} would unblock more. ` : "",
    stuck > 0 ? `No known release helps with ${plural(stuck, "blocking place")}.` : "",
  ];
  const listed = later.length > 0 ? later : groups.slice(0, 1);
  const steps = listed.map(({ name, rows }) =>
    folded([later.length > 0 ? `ROCm ${name} would unblock` : `What needs ROCm ${name}`], rows, () => [messages(rows)], false),
  );
  return [element("p", "", ...verdict), ...steps];
}

/** @param {Row[]} rows */
function places(rows) {
  if (rows[0].cause.outcome === "automatic") {
    return paged(rows, 10, (row) => element("div", "place", row.path, element("span", "quiet", ` × ${row.count}`)));
  }
  const all = rows.flatMap(({ path, places }) => places.map((place) => ({ path, place })));
  return paged(all, 5, ({ path, place: [line, column, before, hit, after] }) => {
    const source = element("pre", "", before, element("mark", "", hit), after);
    return element("div", "place", element("code", "quiet", `${path}:${line}:${column}`), source);
  });
}

/** @param {Row[]} rows */
function messages(rows) {
  const groups = ranked(rows, (row) => row.cause.message, fileCount);
  return paged(groups, 8, (group) => {
    const details = folded(prose(group.name), group.rows, () => [places(group.rows)], group === groups[0]);
    details.className = group.rows[0].cause.outcome;
    return details;
  });
}

/** @param {Row[]} rows @param {Outcome} outcome @param {string} heading */
function causes(rows, outcome, heading) {
  const groups = ranked(only(rows, outcome), (row) => `${row.cause.code} ${row.library}`, fileCount);
  const list = paged(groups, 15, (group) => {
    const { code, library } = group.rows[0].cause;
    const [summary, explanation] = data.rules[code] ?? [code, ""];
    const title = [element("strong", "", library ? `${library}: ` : "", ...prose(summary)), " ", element("code", "quiet", code)];
    const paragraphs = explanation.split("\n\n").map((text) => element("p", "", ...prose(text)));
    const draw = () => [element("div", "advice", ...paragraphs), messages(group.rows)];
    return folded(title, group.rows, draw, outcome === "blocks" && group === groups[0]);
  });
  return groups.length > 0 ? [element("section", outcome, element("h2", "", heading), list)] : [];
}

/** The deepest folder that holds all of `rows`. @param {Row[]} rows */
function commonFolder(rows) {
  let folder = rows[0]?.path.replace(/[^/]*$/, "") ?? "";
  for (const { path } of rows) {
    while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  }
  return folder;
}

function filteredRows() {
  const [query, outcome, library] = [byId("search").value.trim().toLowerCase(), byId("outcome").value, byId("library").value];
  /** @param {string} text */
  const matches = (text) => text.toLowerCase().includes(query);
  const files = new Set(data.files.filter(matches));
  const named = new Set(data.causes.filter((cause) => matches(`${cause.code} ${cause.message}`)));
  return allRows.filter(
    (row) =>
      (!outcome || row.cause.outcome === outcome) &&
      (!library || row.library === library) &&
      (!scope || (scope.endsWith("/") ? row.path.startsWith(scope) : row.path === scope)) &&
      (files.has(row.path) || named.has(row.cause)),
  );
}

/** @param {string} path */
function narrow(path) {
  scope = path;
  render();
}

function render() {
  const rows = filteredRows();
  const folder = commonFolder(rows);
  /** @param {number} depth @returns {(row: Row) => string} */
  const below = (depth) => (row) => row.path.slice(folder.length).split(/(?<=\/)/, depth).join("");
  // A chart of `src/` and `include/` alone would say little.
  const child = below(new Set(rows.map(below(1))).size < 4 ? 2 : 1);
  /** @param {string} name */
  const chooseLibrary = (name) => {
    byId("library").value = name;
    render();
  };
  byId("overview").replaceChildren(...overview(rows));
  byId("libraries").replaceChildren(chart(rows, (row) => row.library, chooseLibrary));
  byId("folders").replaceChildren(chart(rows, child, (name) => narrow(folder + name)));
  byId("trail").replaceChildren(`${folder} `, scope ? link("up", () => narrow(scope.replace(/[^/]*\/?$/, ""))) : "");
  byId("releases").replaceChildren(...releases(rows));
  byId("causes").replaceChildren(...OUTCOMES.flatMap(([outcome, heading]) => causes(rows, outcome, heading)));
}

document.title = byId("title").textContent = `Porting ${data.project} to HIP`;
byId("target").textContent = `${plural(data.files.length, "file")}, for ${data.target}`;
if (data.refused.length > 0) {
  const heading = element("h2", "", `Incomplete: ${plural(data.refused.length, "file")} could not be checked`);
  byId("refused").append(element("section", "blocks", heading, paged(data.refused, 5, (why) => element("p", "", why))));
}
byId("outcome").append(...OUTCOMES.map(([outcome, label]) => new Option(label, outcome)));
byId("library").append(...[...new Set(allRows.map((row) => row.library))].sort().map((name) => new Option(name, name)));
const filters = ["search", "outcome", "library"].map(byId);
for (const filter of filters) filter.addEventListener("input", render);
byId("clear").addEventListener("click", () => {
  for (const filter of filters) filter.value = "";
  narrow("");
});
render();
