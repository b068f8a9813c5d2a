// Each player's result over time, drawn at the width of the screen so that its text stays legible.

/** @typedef {{ id: string, name: string, is_bot: boolean, result: number }} Line */
/**
 * @typedef {object} Series
 * @property {Line[]} lines The biggest winner first.
 * @property {number[]} steps How much had been played at each point, from 0.
 * @property {Record<string, number[]>} results For each line, its result at each step.
 * @property {string} across What the steps count.
 * @property {string} label
 */
import { h, svg } from "../dom.js";
import { chips } from "../words.js";

const COLOURS = "#f6c445 #5fc3ff #ff8a80 #6fe0a0 #d0a2ff #ffffff #ff9f43 #4dd9d0 #ff9ad5 #b5d94c";
const [TOP, BOTTOM, LABEL_HEIGHT, LETTER_WIDTH] = [12, 38, 15, 7.5];

/**
 * The colour of each player who gets a line: people before bots, and then the largest results.
 * @param {Line[]} lines
 */
export function lineColours(lines) {
  const colours = COLOURS.split(" ");
  const drawn = lines
    .toSorted((a, b) => +a.is_bot - +b.is_bot || Math.abs(b.result) - Math.abs(a.result))
    .slice(0, colours.length);
  return new Map(drawn.map((line, place) => [line.id, colours[place]]));
}

/** @type {string | undefined} */
let picked;

/** Fades every other line, or if this one was picked already, brings them back. @param {string} id */
export function pickOut(id) {
  picked = picked === id ? undefined : id;
  showPicked();
}

function showPicked() {
  for (const element of document.querySelectorAll("[data-player]")) {
    const isPicked = element.getAttribute("data-player") === picked;
    if (element.matches("button")) element.ariaPressed = String(isPicked);
    else element.classList.toggle("faded", !!picked && !isPicked);
  }
}

/** @param {Series} series */
export function resultsChart(series) {
  const box = h("div", { class: "chart" });
  let width = 0;
  new ResizeObserver(() => {
    if (width === box.clientWidth) return;
    width = box.clientWidth;
    requestAnimationFrame(() => {
      box.replaceChildren(drawing(series, width));
      showPicked();
    });
  }).observe(box);
  return box;
}

/**
 * @param {Series} series
 * @param {number} width
 */
function drawing({ lines: everyone, steps, results, across, label }, width) {
  const colours = lineColours(everyone);
  const lines = everyone.filter((line) => colours.has(line.id));
  const all = lines.flatMap((line) => results[line.id]);
  const [least, most] = [Math.min(-1, ...all), Math.max(1, ...all)];
  const last = steps.at(-1) ?? 1;
  const signed = (/** @type {number} */ n) => (n > 0 ? "+" : n ? "−" : "") + chips(Math.abs(n));
  const levels = roundNumbers(least, most, 6);
  const names = lines.map((line) => shortened(line.name, width < 500 ? 8 : 20));
  const room = (/** @type {string[]} */ texts) =>
    10 + LETTER_WIDTH * Math.max(...texts.map((text) => text.length));
  const [left, right, height] = [room(levels.map(signed)), width - room(names) - 8, 300];
  const x = (/** @type {number} */ step) => left + ((right - left) * step) / last;
  const y = (/** @type {number} */ n) =>
    TOP + ((height - TOP - BOTTOM) * (most - n)) / (most - least);

  const grid = levels.flatMap((n) => [
    svg("line", { class: n ? "" : "zero", x1: left, x2: right, y1: y(n), y2: y(n) }),
    svg("text", { x: left - 6, y: y(n) + 4, "text-anchor": "end" }, signed(n)),
  ]);
  const centred = { "text-anchor": "middle" };
  const ticks = roundNumbers(0, last, (right - left) / 45).map((step) =>
    svg("text", { x: x(step), y: y(least) + 17, ...centred }, chips(step)),
  );
  const labels = spreadOut(
    lines.map((line) => y(line.result)),
    y(least),
  );
  const paths = lines.map((line, place) => {
    const points = results[line.id].map((n, at) => `${x(steps[at])},${y(n)}`).join(" ");
    return svg(
      "g",
      {
        "data-player": line.id,
        class: line.is_bot ? "bot" : "",
        color: colours.get(line.id) ?? "",
      },
      svg("polyline", { points }),
      svg("circle", { cx: right, cy: y(line.result), r: 3 }),
      svg("text", { x: right + 8, y: labels[place] + 4 }, names[place]),
    );
  });
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": label },
    ...grid,
    ...ticks,
    svg("text", { x: (left + right) / 2, y: height - 3, ...centred }, across),
    ...paths.toReversed(),
  );
}

/**
 * Up to about so many whole numbers in a range, at a step of 1, 2 or 5 times a power of ten.
 * @param {number} least
 * @param {number} most
 * @param {number} count
 */
function roundNumbers(least, most, count) {
  const rough = Math.max(1, (most - least) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, n) => (first + n) * step);
}

/**
 * Moves labels apart until none overlaps another.
 * @param {number[]} wanted From the top down.
 * @param {number} lowest
 */
function spreadOut(wanted, lowest) {
  let above = -Infinity;
  return wanted.map((y, place) => {
    const roomBelow = (wanted.length - 1 - place) * LABEL_HEIGHT;
    above = Math.min(Math.max(y, above + LABEL_HEIGHT), lowest - roomBelow);
    return above;
  });
}

/**
 * @param {string} name
 * @param {number} most
 */
function shortened(name, most) {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}
