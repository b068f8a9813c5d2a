/** @import { Settings } from "../protocol.d.ts" */
import { button, h } from "../dom.js";
import { chips } from "../words.js";
import { chipValueFields } from "./chip-value.js";
import { field } from "./fields.js";

const USUAL_SMALL_BETS = [2, 5, 10, 25, 50];
const MAX_CHIPS = 1_000_000;

/** Every amount in the default table's proportions. @param {number} small */
export function usualAmounts(small) {
  return {
    ante: Math.max(1, Math.floor(small / 5)),
    bring_in: Math.max(1, Math.floor((2 * small) / 5)),
    small_bet: small,
    big_bet: 2 * small,
    chips: Math.min(MAX_CHIPS, 60 * small),
  };
}

/** @typedef {keyof ReturnType<typeof usualAmounts>} Amount */

/** The stakes, the buy-in and a chip's value. @param {Settings} settings */
export function stakesFields(settings) {
  const first = { ...settings.stakes, chips: settings.chips };
  const amounts = /** @type {Amount[]} */ (Object.keys(first));
  /** The amounts that follow the small bet, until the host types one of their own. */
  const following = new Set(amounts.filter((x) => first[x] === usualAmounts(first.small_bet)[x]));
  const inputs = Object.fromEntries(amounts.map((amount) => [amount, amountInput(amount)]));
  const presets = USUAL_SMALL_BETS.map((small) =>
    button(`${chips(small)}/${chips(2 * small)}`, () => {
      for (const amount of amounts) if (amount !== "chips") following.add(amount);
      follow(small);
    }),
  );

  /** @param {Amount} amount */
  function amountInput(amount) {
    const range = { min: amount === "ante" ? 0 : 1, max: MAX_CHIPS, required: true };
    const oninput = () => {
      following.delete(amount);
      const small = input.valueAsNumber;
      if (amount === "small_bet" && Number.isInteger(small) && small > 1) follow(small);
      markPreset();
    };
    const kind = { type: "number", inputmode: "numeric", value: first[amount] };
    const input = h("input", { ...kind, ...range, oninput });
    return input;
  }

  /** @param {number} small */
  function follow(small) {
    for (const amount of following) inputs[amount].valueAsNumber = usualAmounts(small)[amount];
    markPreset();
  }

  function markPreset() {
    for (const [place, small] of USUAL_SMALL_BETS.entries()) {
      const matches = amounts.every(
        (x) => x === "chips" || +inputs[x].value === usualAmounts(small)[x],
      );
      presets[place].ariaPressed = String(matches);
    }
  }

  const { value, fields, read: readValue } = chipValueFields(settings);
  const worth = h("small", { "aria-live": "polite" });
  const money = h("div", { class: "across" }, field("Buy-in", inputs.chips), ...fields);
  const explain = () => {
    worth.textContent = value.value.trim()
      ? "The ledger will say who pays whom. No money moves here."
      : "Give a chip a value, and the ledger says who pays whom.";
  };
  value.addEventListener("input", explain);
  explain();
  markPreset();

  const element = h(
    "fieldset",
    {},
    h("legend", {}, "Stakes"),
    h("div", { class: "segments" }, ...presets),
    h(
      "div",
      { class: "across" },
      field("Ante", inputs.ante),
      field("Bring-in", inputs.bring_in),
      field("Small bet", inputs.small_bet),
      field("Big bet", inputs.big_bet),
    ),
    money,
    worth,
  );
  const read = () => ({
    stakes: {
      ante: +inputs.ante.value,
      bring_in: +inputs.bring_in.value,
      small_bet: +inputs.small_bet.value,
      big_bet: +inputs.big_bet.value,
    },
    chips: +inputs.chips.value,
    ...readValue(),
  });
  return { element, read };
}
