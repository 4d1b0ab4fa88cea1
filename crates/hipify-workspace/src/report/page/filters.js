// Which places a view shows.

/** @typedef {(row: Row) => Place[]} Test Gives the places of a row that pass */

/** `compute-capability` and `src\a.cu` are found as people type them. @param {string} text */
const comparable = (text) =>
  text.toLowerCase().replaceAll("`", "").replaceAll("-", " ").replaceAll("\\", "/");

const searchedCauses = new Map(
  data.causes.map((cause) => {
    const parts = [cause.code, cause.message, data.rules[cause.code]?.[0], cause.library];
    return [cause, comparable(parts.join("\n"))];
  }),
);
const searchedPaths = new Map(data.files.map((path) => [path, comparable(path)]));

/** A path from a compiler's message may be longer than the report's. @param {string} word */
function pathsLike(word) {
  const paths = [...searchedPaths].filter(
    ([, path]) => path.includes(word.replace(/^(\.\.?\/)+/, "")) || word.endsWith(`/${path}`),
  );
  return new Set(paths.map(([path]) => path));
}

/** @param {string} term A word or a quoted phrase @returns {Test} */
function testOf(term) {
  const word = comparable(term);
  /** @param {Row} row @param {string} line */
  const atLine = (row, line) => row.places.filter((place) => place[0] === Number(line));
  /** @param {(text: string) => boolean} matches */
  const causesThat = (matches) =>
    new Set(data.causes.filter((cause) => matches(searchedCauses.get(cause) ?? "")));

  // As compilers write it: a.cu:12, a.cu:12:5: or a.cu(12).
  const location = /^(.*?[^:])[:(](\d+)(?:[:,]\d+)?\)?:?$/.exec(word);
  if (location) {
    const paths = pathsLike(location[1]);
    return (row) => (paths.has(row.path) ? atLine(row, location[2]) : []);
  }
  if (/^\d+$/.test(word)) {
    const wholeNumber = new RegExp(`(?<![\\w.])${word}(?!\\w|\\.\\d)`);
    const causes = causesThat((text) => wholeNumber.test(text));
    return (row) => (causes.has(row.cause) ? row.places : atLine(row, word));
  }
  const [paths, causes] = [pathsLike(word), causesThat((text) => text.includes(word))];
  return (row) =>
    paths.has(row.path) || causes.has(row.cause)
      ? row.places
      : row.places.filter(([, , , hit]) => hit && comparable(hit).includes(word));
}

/** The rows of a view, each with the places that match every term of its search. @param {View} view */
function filteredRows({ search, outcome, library, path }) {
  let rows = allRows.filter(
    (row) =>
      (!outcome || row.cause.outcome === outcome) &&
      (!library || row.library === library) &&
      (!path || (path.endsWith("/") ? row.path.startsWith(path) : row.path === path)),
  );
  for (const [, phrase, word] of search.replace(/\bline (?=\d)/gi, "").matchAll(/"([^"]+)"?|([^\s"]+)/g)) {
    const test = testOf(phrase ?? word);
    rows = rows.map((row) => ({ ...row, places: test(row) })).filter((row) => row.places.length > 0);
  }
  return rows;
}
