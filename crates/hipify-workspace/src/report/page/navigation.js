// The view lives in the page's address, so that it outlasts a reload, follows Back, and can be sent.

/**
 * An empty field is not set.
 * @typedef {object} View
 * @property {string} search
 * @property {string} outcome
 * @property {string} library
 * @property {string} path A file, or a folder with its closing slash
 * @property {string} by "file"; else the places are listed by cause
 * @property {string} folds "open" or "closed"; else the filters decide
 *
 * What the reader has opened in this view, by key. It is kept with the history's entry.
 * @typedef {{folds: Record<string, boolean>, lengths: Record<string, number>}} Opened
 */

/** @returns {View} */
function viewOfAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name @param {string[]} [allowed] */
  const field = (name, allowed) => {
    const value = fields.get(name) ?? "";
    return !allowed || allowed.includes(value) ? value : "";
  };
  return {
    search: field("search"),
    outcome: field("outcome", [...OUTCOMES.keys()]),
    library: field("library"),
    path: field("path"),
    by: field("by", ["file"]),
    folds: field("folds", ["open", "closed"]),
  };
}

/** @param {View} view */
const addressOf = (view) => `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
/** @returns {Opened} */
const openedOfHistory = () => history.state ?? { folds: {}, lengths: {} };

let view = viewOfAddress();
let opened = openedOfHistory();

/** @param {View} next @param {boolean} replaces It takes the place of this view in the history */
function navigate(next, replaces = false) {
  if (replaces || addressOf(next) === addressOf(view)) history.replaceState(null, "", addressOf(next));
  else history.pushState(null, "", addressOf(next));
  followAddress();
}

function followAddress() {
  [view, opened] = [viewOfAddress(), openedOfHistory()];
  render();
}

/** @template {keyof Opened} K @param {K} kind @param {string} key @param {Opened[K][string]} value */
function remember(kind, key, value) {
  opened = { ...opened, [kind]: { ...opened[kind], [key]: value } };
  history.replaceState(opened, "");
}
