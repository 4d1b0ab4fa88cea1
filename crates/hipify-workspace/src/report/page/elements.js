// The page's building blocks. Text reaches the page only as text nodes, and long lists are drawn on demand.
// A `key` names an element across redraws, for the focus and for what the reader has opened.

/** @typedef {Node | string} Child */

/** How many items "Show more" adds. */
const NEXT_ITEMS = 200;
/** How many items a list starts with when all is unfolded. Only on paper is there no limit. */
const UNFOLDED_ITEMS = 2000;

/** @type {"folded" | "unfolded" | "printed"} */
let layout = "folded";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {Child[]} children */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Text whose `quoted` parts are code. @param {string} text */
const prose = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));

/** @param {string} className @param {Child[]} heading @param {Child[]} children */
const section = (className, heading, ...children) =>
  element("section", className, element("h2", "", ...heading), ...children);

/** A link to this page with other filters. @param {string} label @param {Partial<View>} change @param {string} key */
function link(label, change, key, className = "") {
  const next = { ...view, folds: "", ...change };
  const anchor = Object.assign(element("a", className, label), { href: addressOf(next) });
  anchor.dataset.key = key;
  anchor.onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    // An editor's web view has a handler of its own for links.
    click.stopPropagation();
    navigate(next);
  };
  return anchor;
}

/**
 * Draws the first items, and more on request.
 * @template T @param {string} key @param {T[]} items @param {number} first @param {(item: T) => HTMLElement} draw
 */
function paged(key, items, first, draw) {
  const list = element("div", "");
  /** @param {number} from @param {number} to */
  const show = (from, to) => {
    for (const item of items.slice(from, to)) list.append(draw(item));
    if (to >= items.length) return;
    const more = element("button", "link", `Show more (${(items.length - to).toLocaleString("en")} left)`);
    more.onclick = () => {
      more.remove();
      show(to, to + NEXT_ITEMS);
      remember("lengths", key, to + NEXT_ITEMS);
      const added = /** @type {HTMLElement} */ (list.children[to]);
      (
        added.querySelector(/** @type {"a"} */ ("a, summary")) ?? Object.assign(added, { tabIndex: -1 })
      ).focus();
    };
    list.append(more);
  };
  const least = { folded: first, unfolded: UNFOLDED_ITEMS, printed: Infinity }[layout];
  show(0, Math.max(least, opened.lengths[key] ?? 0));
  return list;
}

/**
 * @param {{key: string, className?: string, title: Child[], size: string, isOpen?: boolean}} fold
 * @param {() => Child[]} draw
 */
function folded({ key, className = "", title, size, isOpen = layout === "unfolded" }, draw) {
  const summary = element("summary", "", element("span", "quiet", size), ...title);
  const details = /** @type {HTMLDetailsElement} */ (element("details", className, summary));
  const fill = () => details.children.length === 1 && details.append(element("div", "", ...draw()));
  summary.dataset.key = key;
  summary.onclick = () => {
    fill();
    remember("folds", key, !details.open);
  };
  details.open = layout === "printed" || (opened.folds[key] ?? isOpen);
  if (details.open) fill();
  return details;
}

/** One line for many places in a file. @param {Child[]} label @param {number[]} lines */
function lineList(label, lines, className = "") {
  const numbers = `${lines.length === 1 ? "line" : "lines"} ${lines.join(", ")}`;
  return element("div", `place ${className}`, ...label, " ", element("span", "quiet", numbers));
}
