// Draws the view, and connects the controls.

/** A search or a folder with at most this many places is shown unfolded. A library always is. */
const FEW_PLACES = 500;
const CONTROLS = /** @type {const} */ (["search", "outcome", "library", "by"]);

const printing = matchMedia("print");
let isPrinting = printing.matches;

/** The line above the figures, which names the filters in force. @param {Row[]} rows */
function showing(rows) {
  const { search, outcome, library, path } = view;
  const filters = [
    library,
    OUTCOMES.get(/** @type {Outcome} */ (outcome)),
    path,
    search.trim() && `“${search.trim()}”`,
  ];
  const named = filters.filter(Boolean).join(" · ");
  if (rows.length === 0) return named ? [`Nothing matches these filters: ${named}`] : [];
  const [label, folds] = layout === "folded" ? ["Unfold all", "open"] : ["Fold all", "closed"];
  return [named ? `${named}: ${extent(rows)}` : extent(rows), link(label, { folds }, "folds", "control")];
}

function showControls() {
  const libraries = new Set([...allRows.map((row) => row.library), view.library].filter(Boolean));
  const options = [...libraries].sort(new Intl.Collator("en").compare).map((name) => new Option(name, name));
  const menu = byId("library");
  if (
    menu.children.length !== options.length + 1 ||
    !options.every(({ value }, at) => menu.children[at + 1].textContent === value)
  ) {
    menu.replaceChildren(menu.children[0], ...options);
  }
  for (const name of CONTROLS) {
    if (byId(name).value !== view[name]) byId(name).value = view[name];
  }
}

function render() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const rows = filteredRows(view);
  const isNarrow = view.library || ((view.search || view.path) && total(rows) <= FEW_PLACES);
  layout = isPrinting
    ? "printed"
    : view.folds === "open" || (!view.folds && isNarrow)
      ? "unfolded"
      : "folded";

  showControls();
  byId("notices").replaceChildren(...gapNotices(), ...stateNotice());
  byId("showing").replaceChildren(...showing(rows));
  byId("summary").replaceChildren(...summaryOf(rows));
  byId("findings").replaceChildren(...(view.by === "file" && rows.length > 0 ? byFile(rows) : byCause(rows)));
  byId("releases").replaceChildren(...releaseTable());

  if (!focused.isConnected) {
    const keyed = [...document.querySelectorAll(/** @type {"a"} */ ("[data-key]"))];
    /** @param {string | undefined} key */
    const withKey = (key) => keyed.find((other) => other.dataset.key === key);
    (withKey(focused.dataset.key) ?? withKey("up") ?? byId("showing")).focus();
  }
}

function connectControls() {
  // All the letters of one search are one step back.
  let searchAddress = "";
  for (const name of CONTROLS) {
    byId(name).addEventListener("input", () => {
      const next = { ...view, folds: "", [name]: byId(name).value };
      const goesOnTyping = name === "search" && view.search !== "" && addressOf(view) === searchAddress;
      searchAddress = name === "search" ? addressOf(next) : "";
      navigate(next, goesOnTyping);
    });
  }
  byId("clear").onclick = () =>
    navigate({ ...view, search: "", outcome: "", library: "", path: "", folds: "" });
  addEventListener("popstate", followAddress);
}

function connectPrinting() {
  let scrolled = 0;
  let isDialogOpen = false;
  /** Browsers differ in which of the events they send, and in what order. @param {Event} event */
  const setPrinting = ({ type }) => {
    if (type !== "change") isDialogOpen = type === "beforeprint";
    const starts = isDialogOpen || (type !== "afterprint" && printing.matches);
    if (starts === isPrinting) return;
    isPrinting = starts;
    if (starts) scrolled = scrollY;
    render();
    if (!starts) scrollTo(0, scrolled);
  };
  addEventListener("beforeprint", setPrinting);
  addEventListener("afterprint", setPrinting);
  printing.addEventListener("change", setPrinting);
}

document.title = byId("title").textContent = `Porting ${data.project} to HIP`;
const part = commonFolder(data.files);
byId("target").textContent =
  `${plural(data.files.length, "file")}${part && ` in ${part}`}, for ${data.target}`;
if (allRows.length > 0 || data.hipFiles > 0) byId("lowest").append(...releaseVerdict());
byId("filters").hidden = allRows.length === 0;
byId("outcome").append(...[...OUTCOMES].map(([outcome, label]) => new Option(label, outcome)));
connectControls();
connectPrinting();
render();
