/** @import { Level } from "../protocol.d.ts" */
import { h } from "../dom.js";
import { chips } from "../words.js";
import { duration, limits } from "./words.js";

const HEADINGS = ["Level", "Ante", "Bring-in", "Limits", "Minutes", "From"];

/**
 * @param {Level[]} levels
 * @param {number} lateLevels
 * @param {{ level: number, on_break: boolean }} now
 */
export function scheduleTable(levels, lateLevels, now = { level: 0, on_break: false }) {
  let elapsed = 0;
  /** @type {(number: number, isBreak: boolean) => Record<string, string | false>} */
  const marks = (number, isBreak) => {
    const isNow = number === now.level && isBreak === now.on_break;
    const isPast = number < now.level || (number === now.level && now.on_break && !isBreak);
    return { "aria-current": isNow && "step", class: isPast && "past" };
  };
  /** @type {(text: string, attributes: Record<string, string | false>) => HTMLElement} */
  const note = (text, attributes) =>
    h("tr", attributes, h("td", { colspan: HEADINGS.length, class: "between" }, text));
  const rows = levels.flatMap(({ stakes, minutes, break_minutes }, index) => {
    const number = index + 1;
    const from = `${Math.floor(elapsed / 60)}:${String(elapsed % 60).padStart(2, "0")}`;
    const cells = [chips(stakes.ante), chips(stakes.bring_in), limits(stakes), minutes, from];
    elapsed += minutes + break_minutes;
    return [
      h(
        "tr",
        marks(number, false),
        h("th", { scope: "row" }, number),
        ...cells.map((cell) => h("td", {}, cell)),
      ),
      break_minutes > 0 && note(`Break of ${duration(break_minutes)}`, marks(number, true)),
      number === lateLevels && note("Late entry closes", { class: number < now.level && "past" }),
    ];
  });
  return h(
    "table",
    { class: "schedule" },
    h("caption", {}, "After the last level, the stakes double with each level."),
    h("thead", {}, h("tr", {}, ...HEADINGS.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...rows),
  );
}
