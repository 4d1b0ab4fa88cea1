// What kind of project this is, the figures and the charts.

/** Says so if there is no port to make, or it has been made. */
function stateNotice() {
  const left = only(allRows, "blocks", "risky");
  const read = plural(data.files.length, "source or build file");
  /** @param {string} tone @param {string} heading @param {string} text */
  const notice = (tone, heading, text) => [section(tone, [heading], element("p", "", ...prose(text)))];
  if (data.files.length === 0) {
    return notice(
      "note",
      "No source files",
      "Nothing here was read. Check the path, `.gitignore`, and `exclude` and `extensions` in `hipify.toml`.",
    );
  }
  if (data.hipFiles === 0) {
    return allRows.length > 0
      ? []
      : notice("note", "No CUDA found", `There is neither CUDA nor HIP in the ${read} that could be read.`);
  }
  if (only(allRows, "automatic").length > 0) return [];
  const rest =
    left.length > 0
      ? `Left for a person: ${extent(left)}.`
      : "Nothing is left for a person. Only a build can tell whether it compiles.";
  return notice(
    "automatic",
    "Already converted",
    `HIP is in ${data.hipFiles.toLocaleString("en")} of ${read}, and nothing more converts automatically. ${rest}`,
  );
}

/** The files that the figures leave out, each with the reason. */
function gapNotices() {
  /** @param {string} tone @param {string} heading @param {string[]} reasons */
  const notice = (tone, heading, reasons) =>
    reasons.length > 0
      ? [
          section(
            tone,
            [heading],
            paged(heading, reasons, 5, (why) => element("p", "", ...prose(why))),
          ),
        ]
      : [];
  return [
    ...notice(
      "blocks",
      `Incomplete: ${plural(data.refused.length, "file")} could not be checked`,
      data.refused,
    ),
    ...notice("risky", `Not read: ${plural(data.passedOver.length, "path")}`, data.passedOver),
  ];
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

/** @param {Row[]} rows */
function figures(rows) {
  const [automatic, blocks, risky] = [only(rows, "automatic"), only(rows, "blocks"), only(rows, "risky")];
  const work = total(automatic) + total(blocks) + total(risky);
  if (work === 0) return [];
  /** @param {string} tone @param {string} value @param {string} label @param {string} detail */
  const figure = (tone, value, label, detail) =>
    element("div", tone, element("strong", "", value), label, element("div", "quiet", detail));
  // Rounded down, so that 100% means all.
  const share = Math.floor((1000 * total(automatic)) / work) / 10;
  const finished = fileCount(rows) - fileCount([...blocks, ...risky]);
  const left = [
    figure(
      "blocks",
      total(blocks).toLocaleString("en"),
      "block the build",
      `in ${plural(fileCount(blocks), "file")}`,
    ),
    figure(
      "risky",
      total(risky).toLocaleString("en"),
      "may misbehave",
      `in ${plural(fileCount(risky), "file")}`,
    ),
  ];
  const all = [
    figure("automatic", `${share}%`, "converts automatically", extent(automatic)),
    ...left,
    figure(
      "",
      finished.toLocaleString("en"),
      "need no person",
      `of ${plural(fileCount(rows), "file")} with findings`,
    ),
  ];
  const isConverted = data.hipFiles > 0 && only(allRows, "automatic").length === 0;
  return [
    element("section", "", element("div", "figures", ...(isConverted ? left : all)), bar(rows, total(rows))),
  ];
}

/** @param {string} key @param {Row[]} rows @param {(row: Row) => string} group @param {(name: string) => Child[]} label */
function chart(key, rows, group, label) {
  const groups = ranked(rows, group, (rows) => total(only(rows, "blocks", "risky")));
  const largest = groups.reduce((most, group) => Math.max(most, group.size), 0);
  return paged(key, groups, 10, ({ name, rows, weight, size }) => {
    const counts = element(
      "span",
      "quiet",
      `${weight.toLocaleString("en")} left of ${size.toLocaleString("en")}`,
    );
    return element("div", "chart", element("span", "", ...label(name)), bar(rows, largest), counts);
  });
}

/** @param {Row[]} rows */
function libraryChart(rows) {
  /** @param {string} library */
  const label = (library) => {
    const files = link("by file", { library, by: "file" }, `files of ${library}`, "control");
    files.ariaLabel = `${library} by file`;
    return [link(library, { library, by: "" }, `library ${library}`), files];
  };
  return section(
    "",
    ["By library"],
    chart("libraries", rows, (row) => row.library, label),
  );
}

/** @param {Row[]} rows */
function folderChart(rows) {
  const folder = commonFolder(rows.map((row) => row.path));
  /** @param {number} depth @returns {(row: Row) => string} */
  const below = (depth) => (row) =>
    row.path
      .slice(folder.length)
      .split(/(?<=\/)/, depth)
      .join("");
  // A chart of `src/` and `include/` alone would say little.
  const child = below(new Set(rows.map(below(1))).size < 4 ? 2 : 1);
  const up = view.path ? [link("up", { path: view.path.replace(/[^/]*\/?$/, "") }, "up", "control")] : [];
  /** @param {string} name */
  const label = (name) => [link(name, { path: folder + name }, `path ${folder}${name}`)];
  return section(
    "",
    ["By folder ", element("span", "quiet", folder), ...up],
    chart("folders", rows, child, label),
  );
}

/** @param {Row[]} rows */
function summaryOf(rows) {
  return rows.length > 0
    ? [...figures(rows), element("div", "columns", libraryChart(rows), folderChart(rows))]
    : [];
}
