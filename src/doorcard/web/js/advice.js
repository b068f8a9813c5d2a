/** @import { Advice } from "./protocol.d.ts" */
import { h } from "./dom.js";

/** @param {number} share */
function whole(share) {
  return `${Math.round(100 * share)}%`;
}

/**
 * What the coach says of a choice; with none made, of the best.
 * @param {Advice} advice
 * @param {string | null} choice
 */
export function judged(advice, choice) {
  const best = advice.options.reduce((a, b) => (b.value >= a.value ? b : a));
  const chosen = advice.options.find((option) => option.action === choice) ?? best;
  const cost = chosen.is_mistake
    ? `${chosen.label} costs ${chosen.loss.toFixed(2)} big bets. Better: `
    : "";
  return { best, chosen, sentence: cost + chosen.verdict };
}

/**
 * @param {Advice} advice
 * @param {string | null} choice
 */
export function adviceCard(advice, choice) {
  const { best, chosen, sentence } = judged(advice, choice);
  const rows = advice.options.map((option) =>
    h(
      "tr",
      { class: option === best ? "best" : "" },
      h(
        "th",
        { scope: "row" },
        option.label,
        option.action === choice && h("small", {}, " played"),
      ),
      h("td", {}, option.value.toFixed(2), h("small", {}, ` ± ${option.error.toFixed(2)}`)),
    ),
  );
  const odds = advice.pot_odds === null ? "" : ` · pot odds ${whole(advice.pot_odds)}`;
  return [
    h("p", { class: chosen.is_mistake ? "verdict mistake" : "verdict" }, sentence),
    h("p", { class: "small" }, `Equity ${whole(advice.equity)}${odds}`),
    h("table", { class: "ledger values" }, h("tbody", {}, ...rows)),
  ];
}
