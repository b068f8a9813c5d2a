/** @import { BigPot, Ledger, LedgerLine, Summary } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { CHANGED } from "../clubs/parts.js";
import { dateAndTime } from "../dates.js";
import { find, h, paint, section, toast } from "../dom.js";
import { sameAgainButton } from "../open-table.js";
import { payments } from "../payments.js";
import { tableId } from "../table/table-id.js";
import { chips, result } from "../words.js";
import { lineColours, pickOut, resultsChart } from "./chart.js";
import { chooseNight } from "./club-nights.js";

const STILL_GOING_SECONDS = 8 * 3600;

/** @param {URLSearchParams} asked Holds the value of a chip, where the table has none of its own. */
async function show(asked = new URLSearchParams(location.search)) {
  const { otherNights, editButton } = await chooseNight(asked);
  const query = asked.size ? `?${asked}` : "";
  /** @type {Summary} */
  const summary = await ask(`/tables/${tableId}/summary${query}`);
  history.replaceState(null, "", location.pathname + query);
  if (summary.name) {
    find("h1").textContent = summary.name;
    document.title = `${summary.name} · Doorcard`;
  }
  const hands = summary.games.reduce((sum, game) => sum + game.hands, 0);
  const { ledger, pots, games } = summary;
  find("#about").textContent = about(summary, hands);
  paint(find("#night"), summary, () => [
    h(
      "div",
      { class: "buttons" },
      summary.is_over && summary.can_repeat && sameAgainButton(tableId),
      h("a", { href: `/t/${tableId}` }, "Back to the table"),
    ),
    otherNights,
    ...(hands
      ? [
          section("Results", chart(summary), standings(ledger)),
          section(
            "Settling up",
            editButton || (!summary.has_chip_value && chipValueForm(query)),
            ...payments(ledger, query),
          ),
          section("Biggest pots", h("ol", { class: "tables" }, ...pots.map(potRow))),
          section(
            "Games played",
            h(
              "ul",
              { class: "games-played" },
              ...games.map((game) =>
                h("li", {}, h("bdi", {}, game.title), " ", h("small", {}, handCount(game.hands))),
              ),
            ),
          ),
        ]
      : []),
  ]);
}

/**
 * @param {Summary} summary
 * @param {number} hands
 */
function about({ started, finished, is_over }, hands) {
  if (started === null || finished === null) return "No hand has finished at this table.";
  const minutes = Math.max(1, Math.round((finished - started) / 60));
  const length = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min`;
  const played = `${dateAndTime(started)} · ${handCount(hands)} in ${length}`;
  const isRecent = Date.now() / 1000 - finished < STILL_GOING_SECONDS;
  return is_over
    ? played
    : `${played} · The game ${isRecent ? "is still going" : "was left open"}.`;
}

/** @param {Summary} summary */
function chart({ ledger: { lines }, after_hands: steps, results }) {
  const label = "Each player's result in chips, hand by hand. The table below has where they end.";
  return resultsChart({ lines, steps, results, across: "Hands played", label });
}

/** @param {number} hands */
function handCount(hands) {
  return hands === 1 ? "1 hand" : `${hands.toLocaleString("en-US")} hands`;
}

/** The chart's key as well. A name picks out its line. @param {Ledger} ledger */
function standings({ lines, payments }) {
  const colours = lineColours(lines);
  /** @param {LedgerLine} line */
  const row = ({ id, name, is_bot, bought, result: won, money }) => {
    const swatch = h("i");
    swatch.style.background = colours.get(id) ?? "";
    const named = [swatch, h("bdi", {}, name), " ", is_bot && h("small", {}, "bot")];
    const picker = { type: "button", "aria-pressed": "false", "data-player": id };
    const sign = Math.sign(Number(money?.amount));
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { ...picker, disabled: !colours.has(id), onclick: () => pickOut(id) },
          ...named,
        ),
      ),
      h("td", {}, chips(bought)),
      h("td", {}, result(won)),
      payments && h("td", {}, money ? ["−", "", "+"][sign + 1] + money.text : "–"),
    );
  };
  const headings = ["Player", "Bought", "Chips", ...(payments ? ["Money"] : [])];
  return h(
    "table",
    { class: "standings" },
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...lines.map(row)),
  );
}

/** @param {string} query */
function chipValueForm(query) {
  const asked = new URLSearchParams(query);
  const value = asked.get("chip_value");
  const kind = { type: "text", inputmode: "decimal", maxlength: 20, placeholder: "0.25" };
  const field = h("input", { id: "chip-value", value, "data-key": "value", ...kind });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    asked.set("chip_value", field.value);
    show(asked).catch(toast);
  };
  return h(
    "form",
    { class: "chip-value", onsubmit },
    h("label", { for: "chip-value" }, "A chip is worth"),
    field,
    h("button", { "data-key": "payments" }, "Show payments"),
  );
}

/** @param {BigPot} pot */
function potRow({ hand, game, chips: size, winners }) {
  const names = winners.flatMap((name, place) => [place > 0 && ", ", h("bdi", {}, name)]);
  const words = h(
    "span",
    {},
    h("b", {}, `${chips(size)} chips`),
    winners.length > 1 ? " shared by " : " to ",
    ...names,
    h("small", {}, `Hand ${hand} · `, h("bdi", {}, game)),
  );
  const link = { href: `/t/${tableId}/hands/${hand}` };
  return h("li", {}, h("a", link, words, h("span", { class: "replay" }, "Replay")));
}

addEventListener(CHANGED, () => show().catch(toast));
show().catch((error) => {
  const again = h("a", { href: location.pathname }, "Try again");
  find("#about").replaceChildren(`${error.message} `, again);
});
