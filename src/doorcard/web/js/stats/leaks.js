// Mistakes grouped by kind of spot.

/** @import { Leak, Stats } from "../protocol.d.ts" */
import { button, find, h, paint } from "../dom.js";
import { chips } from "../words.js";
import { queryWith } from "./filters.js";
import { bigBetsLost, handCount } from "./lists.js";

const AT_FIRST = 6;
/** @type {Record<string, string[]>} */
const VERBS = {
  fold: ["folded", "folds"],
  check: ["checked", "checks"],
  "bring-in": ["brought in", "brings in"],
  call: ["called", "calls"],
  bet: ["bet", "bets"],
  complete: ["completed", "completes"],
  raise: ["raised", "raises"],
};
let showsAll = false;

/**
 * @param {Leak} leak
 * @param {string} unit
 */
function row({ id, topic, chosen, advised, times, chances, cost }, unit) {
  const words = `You ${VERBS[chosen][0]} where the coach ${VERBS[advised][1]}`;
  const often = `${chips(times)} of ${chips(chances)} ${chances === 1 ? "chance" : "chances"}`;
  const about = h(
    "span",
    {},
    h("b", {}, topic),
    h("small", {}, `${words}: `, h("span", { class: "unbroken" }, often)),
  );
  const href = `?${queryWith({ leak: id, unit, skip: "" })}#leaks`;
  return h("li", {}, h("a", { href, "data-key": id }, about, bigBetsLost(cost)));
}

/** @param {Stats} stats */
function progress({ hands, reviewed, outdated, review_failed, unit }) {
  if (!hands) return "Once you have hands here, the coach groups your mistakes by kind of spot.";
  return [
    `The coach has reviewed ${chips(reviewed)} of ${handCount(hands)}, newest first.`,
    unit === "tournament chips" && "In a tournament, it values chips and not prizes.",
    outdated > 0 && `It has changed, and is reviewing ${handCount(outdated)} again.`,
    review_failed > 0 &&
      `It failed on ${handCount(review_failed)}, and will try again when the room restarts.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Stats} stats */
export function paintLeaks(stats) {
  const query = queryWith();
  const isOpen = query.has("leak");
  const shown = showsAll ? stats.leaks : stats.leaks.slice(0, AT_FIRST);
  const showAll = () => {
    showsAll = true;
    paintLeaks(stats);
    find(`#leak-list [data-key="${stats.leaks[AT_FIRST].id}"]`).focus();
  };
  const note = isOpen ? "This page shows only the hands with this leak. " : progress(stats);
  const back = h("a", { href: `?${queryWith({ leak: "", skip: "" })}#leaks` }, "Show every leak");
  const isClean = stats.reviewed > 0 && !stats.leaks.length;
  paint(find("#leak-list"), [stats.leaks, note, showsAll, String(query)], () => [
    h("p", { class: "small" }, note, isOpen && back, isClean && " It has found no mistake."),
    h("ul", { class: "tables" }, ...shown.map((leak) => row(leak, stats.unit))),
    shown.length < stats.leaks.length && button(`Show all ${stats.leaks.length} leaks`, showAll),
  ]);
}
