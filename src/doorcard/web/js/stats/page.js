/** @import { HandLine, Stats } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { cardRow } from "../card.js";
import { button, find, h, paint, svg, toast } from "../dom.js";
import { practise } from "../replay/practice.js";
import { chips, GAMES, result } from "../words.js";
import { takeUploads } from "./upload.js";

const WHILE_REVIEWING = 4000;
const LISTED = 20;
const form = /** @type {HTMLFormElement} */ (find("#filters"));
const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]);
let query = new URLSearchParams(location.search);
let refresh = 0;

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
      tile(result(stats.net), `${stats.unit}, over ${chips(stats.hands)} hands`),
      tile((stats.per_100 ?? 0).toFixed(1).replace("-", "−"), `big bets per 100 hands (${margin})`),
    ),
    graph(stats.graph),
    h("ul", { class: "tiles" }, ...rates),
  ];
}

/**
 * @param {HandLine} hand
 * @param {string} href
 * @param {string} words
 * @param {Node | false} figure
 */
function handLink(hand, href, words, figure) {
  const day = new Date(hand.played * 1000).toLocaleDateString([], {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  const about = h("span", {}, words, h("small", {}, `${GAMES[hand.game]} · ${day}`));
  return h("li", {}, h("a", { href }, hand.cards && cardRow(hand.cards.split(" ")), about, figure));
}

/** @param {Stats} stats */
function lists(stats) {
  const mistakes = stats.mistakes.map(({ hand, move, loss, taken, verdict }) => {
    const cost = h(
      "span",
      { class: "result down" },
      `−${loss.toFixed(1)}`,
      h("small", {}, "big bets"),
    );
    return handLink(
      hand,
      `/hands/${hand.id}?move=${move}`,
      `You chose to ${taken.toLowerCase()}. Better: ${verdict}`,
      cost,
    );
  });
  const latest = stats.latest.map((hand) =>
    handLink(
      hand,
      `/hands/${hand.id}`,
      hand.cards ? "" : "Nobody's own hand",
      !!hand.cards && result(hand.net),
    ),
  );
  const skip = Number(query.get("skip"));
  const done = `The coach has reviewed ${chips(stats.reviewed)} of ${chips(stats.hands)} hands, newest first.`;
  return [
    stats.hands > 0 && h("h2", {}, "Costliest decisions"),
    stats.hands > 0 && h("p", { class: "small" }, done),
    mistakes.length > 0 &&
      button("Practise my mistakes", () => practise(query).catch(toast), "gold"),
    h("ul", { class: "tables" }, ...mistakes),
    latest.length > 0 && h("h2", {}, "Latest hands"),
    h("ul", { class: "tables" }, ...latest),
    h(
      "div",
      { class: "buttons" },
      skip > 0 && button("Newer hands", () => turnTo(skip - LISTED)),
      latest.length === LISTED && button("Older hands", () => turnTo(skip + LISTED)),
    ),
  ];
}

/** @param {number} skip */
function turnTo(skip) {
  query = new URLSearchParams(query);
  query.set("skip", String(Math.max(0, skip)));
  history.replaceState(null, "", `?${query}`);
  load();
}

async function load() {
  clearTimeout(refresh);
  const asked = query;
  /** @type {Stats | undefined} */
  const stats = await ask(`/stats?${asked}`).catch(toast);
  if (!stats || asked !== query) return;
  const units = [...new Set([...stats.units, stats.unit])];
  paint(find("#unit"), [units, stats.unit], () =>
    units.map((unit) => h("option", { selected: unit === stats.unit }, unit)),
  );
  paint(find("#figures"), [stats.graph, stats.rates, stats.unit], () => figures(stats));
  paint(find("#lists"), stats, () => lists(stats));
  clearTimeout(refresh);
  if (stats.reviewed < stats.hands) refresh = setTimeout(load, WHILE_REVIEWING);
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
