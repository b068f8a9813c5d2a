/** @import { Level } from "../protocol.d.ts" */
import { button, h } from "../dom.js";
import { usualAmounts } from "../settings/stakes.js";

const MAX_LEVELS = 100;
const MAX_BET = 1_000_000_000;
/** @type {Partial<Record<Column, number>>} */
const MAX_MINUTES = { minutes: 720, break_minutes: 120 };
const RISE = 1.4;
const STAKES = /** @type {const} */ (["ante", "bring_in", "small_bet", "big_bet"]);
const COLUMNS = {
  ante: "Ante",
  bring_in: "Bring-in",
  small_bet: "Small bet",
  big_bet: "Big bet",
  minutes: "Minutes",
  break_minutes: "Break after",
};

/** @typedef {keyof typeof COLUMNS} Column */
/** @typedef {Record<Column, number>} Row */

/**
 * A grid of fields, a row to each level.
 * @param {Level[]} levels
 * @param {number} begun How many levels have begun. They are left out, as they cannot change.
 */
export function scheduleEditor(levels, begun = 0) {
  /** @type {Row[]} */
  const rows = levels.map(({ stakes, ...times }) => ({ ...stakes, ...times }));
  let chosen = rows.length - 1;
  const body = h("tbody");
  const add = button("Add a level", () => {
    rows.splice(chosen + 1, 0, levelAfter(rows[chosen], rows[chosen + 1]));
    change(chosen + 1);
  });
  const remove = button("Remove", () => {
    rows.splice(chosen, 1);
    change(Math.min(chosen, rows.length - 1));
  });
  const everyLevel = button("Same minutes", () => {
    for (const row of rows.slice(begun)) row.minutes = rows[chosen].minutes;
    change(chosen);
  });

  /** @param {number} index */
  function change(index) {
    draw(index);
    body.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
    body.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {number} index */
  function draw(index) {
    body.replaceChildren(...rows.map(fields).slice(begun));
    choose(index);
  }

  /** The buttons act on the level that was last touched. @param {number} index */
  function choose(index) {
    chosen = index;
    for (const [place, row] of [...body.children].entries())
      row.classList.toggle("chosen", place + begun === index);
    add.textContent = `Add a level after ${index + 1}`;
    add.hidden = rows.length >= MAX_LEVELS;
    remove.textContent = `Remove level ${index + 1}`;
    remove.hidden = index < begun || rows.length < 2;
    everyLevel.textContent = `Make them all ${rows[index].minutes} min`;
    everyLevel.hidden =
      !rows[index].minutes || rows.slice(begun).every((x) => x.minutes === rows[index].minutes);
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  function fields(row, index) {
    const usual = usualAmounts(row.small_bet);
    /** The amounts that follow the small bet: the usual ones, which may have been rounded. */
    const following = new Set(
      STAKES.filter((amount) => Math.abs(row[amount] - usual[amount]) <= usual[amount] / 15),
    );
    /** @param {Column} column */
    const field = (column) => {
      const isOptional = column === "break_minutes";
      const oninput = () => {
        row[column] = +inputs[column].value;
        following.delete(/** @type {(typeof STAKES)[number]} */ (column));
        if (column === "small_bet" && Number.isInteger(row.small_bet) && row.small_bet > 1) {
          for (const amount of following)
            inputs[amount].valueAsNumber = row[amount] = usualAmounts(row.small_bet)[amount];
        }
        choose(index);
      };
      return h("input", {
        type: "number",
        inputmode: "numeric",
        value: row[column] || "",
        min: isOptional ? 0 : 1,
        max: MAX_MINUTES[column] ?? MAX_BET,
        required: !isOptional,
        placeholder: isOptional && "–",
        "aria-label": `Level ${index + 1}: ${COLUMNS[column].toLowerCase()}`,
        oninput,
        onfocus: () => choose(index),
      });
    };
    /** @type {Record<string, HTMLInputElement>} */
    const inputs = {};
    for (const column of /** @type {Column[]} */ (Object.keys(COLUMNS)))
      inputs[column] = field(column);
    const cells = Object.values(inputs).map((input) => h("td", {}, input));
    return h("tr", {}, h("th", { scope: "row" }, index + 1), ...cells);
  }

  draw(chosen);
  const headings = Object.values(COLUMNS).map((text) => h("th", { scope: "col" }, text));
  const level = h("th", { scope: "col" }, h("span", { class: "unseen" }, "Level"));
  const element = h(
    "div",
    { class: "schedule-editor" },
    h("table", {}, h("thead", {}, h("tr", {}, level, ...headings)), body),
    h("div", { class: "buttons" }, add, remove, everyLevel),
  );
  /** @returns {Level[]} */
  const read = () =>
    rows.map(({ minutes, break_minutes, ...stakes }) => ({ stakes, minutes, break_minutes }));
  return { element, read };
}

/**
 * Halfway to the next level, or a step up from the last.
 * @param {Row} row
 * @param {Row | undefined} next
 * @returns {Row}
 */
function levelAfter(row, next) {
  const exact = next ? (row.small_bet + next.small_bet) / 2 : RISE * row.small_bet;
  const rounded = Math.ceil(+exact.toPrecision(2));
  const made = { ...row, break_minutes: 0 };
  for (const amount of STAKES) {
    const scaled = Math.round((row[amount] * rounded) / row.small_bet) || 0;
    made[amount] = Math.min(Math.max(scaled, row[amount]), next?.[amount] ?? Infinity);
  }
  return made;
}
