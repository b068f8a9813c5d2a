/** @import { TableState } from "../protocol.d.ts" */
import { h } from "../dom.js";
import { chips, result } from "../words.js";
import { kindOfBot } from "./state.js";

/** Each player's buy-ins and result as of the last finished hand. @param {TableState} state */
export function ledger(state) {
  const players = state.players.toSorted((a, b) => b.result - a.result);
  /**
   * @param {string} name
   * @param {string} note
   * @param {number} bought
   * @param {number} won
   */
  const row = (name, note, bought, won) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, name), " ", h("small", {}, note)),
      h("td", {}, chips(bought)),
      h("td", {}, result(won)),
    );
  /** @param {"bought" | "result"} column */
  const total = (column) => players.reduce((sum, player) => sum + player[column], 0);
  const headings = ["Player", "Bought", "Result"].map((text) => h("th", { scope: "col" }, text));
  const rows = players.map((p) =>
    row(p.name, p.seat === null ? "left" : kindOfBot(p), p.bought, p.result),
  );
  return h(
    "table",
    { class: "ledger" },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows),
    h("tfoot", {}, row("Total", "", total("bought"), total("result"))),
  );
}
