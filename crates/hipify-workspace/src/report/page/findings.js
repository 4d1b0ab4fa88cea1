// The list of places, by cause or by file.

/** @param {Place} place @param {Child[]} label */
function quotedPlace([, , before = "", hit = "", after = ""], label, className = "") {
  return element(
    "div",
    `place ${className}`,
    ...label,
    element("pre", "", before, element("mark", "", hit), after),
  );
}

/** @param {Row} row */
const linesOf = (row) => row.places.map(([line]) => line);
/** @param {Row[]} rows */
const placesOf = (rows) => rows.flatMap((row) => row.places.map((place) => ({ row, place })));
/** @param {string} path @param {Place} place */
const locationOf = (path, [line, column]) => element("code", "quiet", `${path}:${line}:${column}`);

/** @param {string} key @param {Row[]} rows Of one message */
function placeList(key, rows) {
  if (rows[0].cause.outcome === "automatic") {
    return paged(key, rows, 10, (row) => lineList([element("code", "", row.path)], linesOf(row)));
  }
  return paged(key, placesOf(rows), 5, ({ row, place }) => quotedPlace(place, [locationOf(row.path, place)]));
}

/** @param {string} ruleKey @param {Row[]} rows Of one rule */
function messageList(ruleKey, rows) {
  const groups = ranked(rows, (row) => row.cause.message, fileCount);
  return paged(ruleKey, groups, 8, (group) => {
    const key = `${ruleKey} ${group.name}`;
    const isOpen = layout === "unfolded" || group === groups[0];
    return folded({ key, title: prose(group.name), size: extent(group.rows), isOpen }, () => [
      placeList(key, group.rows),
    ]);
  });
}

/** @param {Row[]} rows Of one outcome @param {Outcome} outcome */
function ruleList(rows, outcome) {
  const groups = ranked(rows, (row) => `${row.cause.code} ${row.library}`, fileCount);
  return paged(outcome, groups, 15, (group) => {
    const { code, library } = group.rows[0].cause;
    const [summary, explanation] = data.rules[code] ?? [code, ""];
    const title = [
      element("strong", "", library ? `${library}: ` : "", ...prose(summary)),
      " ",
      element("code", "quiet", code),
    ];
    const key = `${outcome} ${group.name}`;
    const isOpen = layout === "unfolded" || (!view.folds && outcome === "blocks" && group === groups[0]);
    return folded({ key, title, size: extent(group.rows), isOpen }, () => {
      const paragraphs = explanation.split("\n\n").map((text) => element("p", "", ...prose(text)));
      return [element("div", "advice", ...paragraphs), messageList(key, group.rows)];
    });
  });
}

/** @param {Row[]} rows */
function byCause(rows) {
  return [...OUTCOMES].flatMap(([outcome, heading]) => {
    const own = only(rows, outcome);
    return own.length > 0 ? [section(outcome, [heading], ruleList(own, outcome))] : [];
  });
}

/** What is left for a person in the order of the lines, then what converts. @param {string} path @param {Row[]} rows */
function placesInFile(path, rows) {
  /** @param {Cause} cause */
  const described = ({ outcome, message }) => [
    element("span", "outcome", `${OUTCOMES.get(outcome)}: `),
    ...prose(message),
  ];
  const left = placesOf(only(rows, "blocks", "risky", "note"));
  left.sort((a, b) => a.place[0] - b.place[0] || a.place[1] - b.place[1]);
  return [
    paged(`left in ${path}`, left, 50, ({ row, place }) =>
      quotedPlace(
        place,
        [locationOf(path, place), element("div", "", ...described(row.cause))],
        row.cause.outcome,
      ),
    ),
    paged(`automatic in ${path}`, only(rows, "automatic"), 10, (row) =>
      lineList(described(row.cause), linesOf(row), "automatic"),
    ),
  ];
}

/** @param {Row[]} rows */
function byFile(rows) {
  const files = paged("files", [...Map.groupBy(rows, (row) => row.path)], 50, ([path, rows]) => {
    const worst = [...OUTCOMES.keys()].find((outcome) => only(rows, outcome).length > 0);
    const fold = {
      key: `file ${path}`,
      className: worst,
      title: [element("strong", "", path)],
      size: plural(total(rows), "place"),
    };
    return folded(fold, () => placesInFile(path, rows));
  });
  return [section("", ["Places by file"], files)];
}
