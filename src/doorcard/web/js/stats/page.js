/** @import { Stats } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { button, find, h, paint, svg } from "../dom.js";
import { chips, result } from "../words.js";
import { handCount, paintLists } from "./lists.js";
import { takeUploads } from "./upload.js";

const WHILE_REVIEWING = 4000;
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const form = /** @type {HTMLFormElement} */ (find("#filters"));
const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]);
let query = new URLSearchParams(location.search);
let refresh = 0;
let requests = 0;

/** @param {number[]} points */
function graph(points) {
  const [low, high] = [Math.min(...points), Math.max(...points)];
  const y = (/** @type {number} */ amount) => 98 - (96 * (amount - low)) / (high - low || 1);
  const line = points.map((amount, step) => `${(100 * step) / (points.length - 1)},${y(amount)}`);
  const label = `Winnings over time: lowest ${chips(low)}, highest ${chips(high)}`;
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("polygon", { points: [`0,${y(0)}`, ...line, `100,${y(0)}`].join(" ") }),
    svg("line", { x1: 0, x2: 100, y1: y(0), y2: y(0) }),
    svg("polyline", { points: line.join(" ") }),
  );
  return h(
    "figure",
    { class: "graph" },
    h("small", {}, chips(high)),
    picture,
    h("small", {}, chips(low)),
  );
}

/** @param {Stats} stats */
function figures(stats) {
  if (!stats.hands)
    return [h("p", {}, "No hands of yours match. Play some, or bring them from a site.")];
  /**
   * @param {Node | string} figure
   * @param {string} name
   */
  const tile = (figure, name) => h("li", {}, h("b", {}, figure), h("small", {}, name));
  const margin =
    stats.margin === null
      ? "too few hands for an interval"
      : `± ${stats.margin.toFixed(1)}, 19 times in 20`;
  const rates = stats.rates.map(({ name, times, of }) =>
    tile(
      of ? `${Math.round((100 * times) / of)}%` : "–",
      `${name} (${chips(times)} of ${chips(of)})`,
    ),
  );
  return [
    h(
      "ul",
      { class: "tiles headline" },
      tile(result(stats.net), `${stats.unit}, over ${handCount(stats.hands)}`),
      tile((stats.per_100 ?? 0).toFixed(1).replace("-", "−"), `big bets per 100 hands (${margin})`),
    ),
    graph(stats.graph),
    h("ul", { class: "tiles" }, ...rates),
  ];
}

/**
 * Amounts in different units cannot be added, so this says where the other hands are.
 * @param {Stats} stats
 */
function otherUnits(stats) {
  const others = stats.units.filter((unit) => unit !== stats.unit);
  if (!others.length) return [];
  const all = Object.values(stats.hands_by_unit).reduce((sum, count) => sum + count);
  const words = `Showing ${chips(stats.hands)} of your ${handCount(all)}: those played for ${stats.unit}.`;
  const buttons = others.map((unit) =>
    button(`Show ${handCount(stats.hands_by_unit[unit])} in ${unit}`, () =>
      show({ unit, skip: "0" }),
    ),
  );
  return [h("p", {}, words), h("div", { class: "buttons" }, ...buttons)];
}

/** @param {Record<string, string>} changes */
function show(changes) {
  query = new URLSearchParams({ ...Object.fromEntries(query), ...changes });
  history.replaceState(null, "", `?${query}`);
  load();
}

/** Old figures must not pass for the answer to a request that failed. @param {Error} error */
function showFailure(error) {
  for (const part of ["#units", "#figures", "#lists"]) paint(find(part), null, () => []);
  paint(find("#failure"), error.message, () => [
    h("p", { class: "problem" }, error.message),
    button("Try again", load),
  ]);
  find("#failure").scrollIntoView({ block: "nearest" });
}

async function load() {
  clearTimeout(refresh);
  const request = ++requests;
  const asked = new URLSearchParams({ ...Object.fromEntries(query), zone: ZONE });
  /** @type {Stats | Error} */
  const stats = await ask(`/stats?${asked}`).catch((error) => error);
  if (request !== requests) return;
  if (stats instanceof Error) return showFailure(stats);
  const unreadable = stats.unreadable_tables;
  const missing =
    `Some hands from ${unreadable} of your tables are left out: they are damaged, or were ` +
    "stored by another version of Doorcard. Tell whoever runs this room.";
  paint(find("#failure"), unreadable, () =>
    unreadable ? [h("p", { class: "problem" }, missing)] : [],
  );
  const counts = { [stats.unit]: 0, ...stats.hands_by_unit };
  paint(find("#unit"), [counts, stats.unit], () =>
    Object.entries(counts).map(([unit, count]) =>
      h(
        "option",
        { value: unit, selected: unit === stats.unit },
        unit && `${unit} (${chips(count)})`,
      ),
    ),
  );
  paint(find("#units"), [counts, stats.unit], () => otherUnits(stats));
  paint(find("#figures"), [stats.graph, stats.rates, stats.unit], () => figures(stats));
  paintLists(stats, asked, (skip) => show({ skip: String(Math.max(0, skip)) }));
  if (stats.reviewed + stats.review_failed < stats.hands) {
    refresh = setTimeout(load, WHILE_REVIEWING);
  }
}

for (const field of fields) field.value = query.get(field.name) ?? "";
form.addEventListener("change", ({ target }) => {
  // The unit follows the hands until it is chosen.
  const chosen = fields.filter(
    (field) => field.value && (field.name !== "unit" || field === target || query.has("unit")),
  );
  query = new URLSearchParams(chosen.map((field) => [field.name, field.value]));
  history.replaceState(null, "", `?${query}`);
  load();
});
takeUploads(load);
load();
