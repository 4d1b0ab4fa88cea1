// Which ROCm releases have the names and headers that the code uses. Neither the target nor a filter changes this.

/** For each release, what the code uses and it lacks. */
const lackedBy = data.releases.map((_, release) => data.needs.filter(([need]) => !need.isIn[release]));

/** @param {Need} need */
const firstWith = (need) => need.isIn.indexOf(true);
/** The release that removed it, or the number of releases. @param {Need} need */
const removalOf = (need) => need.isIn.lastIndexOf(true) + 1;

/** Such as "`a`, `b` and 3 more". @param {UsedNeed[]} needs */
function someOf(needs) {
  const named = needs.slice(0, 2).map(([need]) => `\`${need.name}\``);
  return needs.length > 2 ? `${named.join(", ")} and ${needs.length - 2} more` : named.join(" and ");
}

/** The verdict, as prose. */
function lowestRelease() {
  const { releases, needs } = data;
  const from = needs.reduce((latest, [need]) => Math.max(latest, firstWith(need)), 0);
  const until = needs.reduce((earliest, [need]) => Math.min(earliest, removalOf(need)), releases.length);
  const newest = needs.filter(([need]) => firstWith(need) === from);
  const removed = `ROCm ${releases[until]} removed ${someOf(needs.filter(([need]) => removalOf(need) === until))}`;
  const lowest = lackedBy.findIndex((lacked) => lacked.length === 0);
  if (lowest < 0) {
    const why =
      from >= until ? `: ${removed}, and ${releases[from]} is the first with ${someOf(newest)}` : "";
    return ["No one ROCm release has all that this code uses", `${why}.`];
  }
  const isSure = lackedBy[lowest - 1]?.some(([need]) => !need.mayBeOlder);
  const reason =
    lowest === 0
      ? ""
      : `, ${isSure ? "the first with" : "the first known to have"} ${someOf(lackedBy[lowest - 1])}`;
  const limit = until < releases.length ? ` The highest is ${releases[until - 1]}: ${removed}.` : "";
  return [
    `Lowest ROCm release: ${releases[lowest]}${lowest === 0 ? " or earlier" : ""}`,
    `${reason}.${limit}`,
  ];
}

function releaseVerdict() {
  const [headline, rest] = lowestRelease();
  const hasBlockers = only(allRows, "blocks").length > 0;
  return [
    element("strong", "", headline),
    ...prose(rest),
    hasBlockers ? " Names that no release has are not counted." : "",
  ];
}

/** @param {number} release @param {UsedNeed} needAndUses */
function lackedNeed(release, [need, uses]) {
  const since = `${need.mayBeOlder ? "is known from" : "came with"} ${data.releases[firstWith(need)]}`;
  const history =
    release < firstWith(need)
      ? since
      : `was removed in ${data.releases[need.isIn.indexOf(false, firstWith(need))]}`;
  const key = `${need.name} in ${release}`;
  const fold = {
    key,
    title: [element("code", "", need.name), ` ${history}`],
    size: plural(uses.length, "file"),
    isOpen: false,
  };
  return folded(fold, () => [
    paged(key, uses, 10, ([file, lines]) => lineList([element("code", "", data.files[file])], lines)),
  ]);
}

function releaseTable() {
  const rows = data.releases.map((name, release) => {
    const lacked = lackedBy[release];
    const title = [element("strong", "", `ROCm ${name}`), name === data.rocm ? " (the target)" : ""];
    const size = lacked.length > 0 ? `lacks ${lacked.length.toLocaleString("en")}` : "has all";
    const key = `release ${name}`;
    // On paper, the other releases would repeat the same names.
    const isListed = layout !== "printed" || name === data.rocm;
    return folded({ key, title, size, isOpen: false }, () =>
      isListed ? [paged(key, lacked, 20, (need) => lackedNeed(release, need))] : [],
    );
  });
  const about = "The names and headers of the whole project that some releases have and others lack.";
  return data.needs.length > 0 ? [section("", ["ROCm releases"], element("p", "quiet", about), ...rows)] : [];
}
