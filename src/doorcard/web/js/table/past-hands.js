/** @import { HandState } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { button, h, openDialog, toast } from "../dom.js";
import { openExport } from "../export.js";
import { rulesButton } from "../games/rules.js";
import { exportOwnHands } from "../tournament/entering.js";
import { ownEntry } from "../tournament/standing.js";
import { gameTitle, result, unbroken } from "../words.js";
import { seatResult } from "./showdown.js";
import { awards, story } from "./story.js";
import { tableId } from "./table-id.js";
import { tournament } from "./tournament.js";

/** @param {HandState} hand */
function pastHand(hand) {
  const own = hand.seats.find((seat) => seat.seat === hand.your_seat);
  const winners = awards(hand).map(({ won }) => h("small", {}, ...unbroken(won)));
  const seats = hand.seats.map((seat) => seatResult(hand, seat));
  const title = h("b", {}, `Hand ${hand.number} · ${gameTitle(hand.title, hand.stakes)}`);
  const replay = {
    href: `/t/${tableId}/hands/${hand.number}`,
    target: "_blank",
    "aria-label": `Replay hand ${hand.number}`,
  };
  const details = h(
    "details",
    { class: "past-hand" },
    h("summary", {}, title, own && result(own.net ?? 0), ...winners),
    h("ul", {}, ...seats),
    h("div", { class: "story" }, ...story(hand)),
    h("p", {}, rulesButton(`The rules of ${hand.title}`, hand.rules_page)),
  );
  return h("div", { class: "past-row" }, details, h("a", replay, "Replay"));
}

/** @param {boolean} isHomeGame */
export function openPastHands(isHomeGame) {
  const exportAll = () =>
    openExport("Export this table", `/api/tables/${tableId}/export`, isHomeGame);
  const own = tournament && ownEntry(tournament) && tournament;
  const buttons = [
    button("Export them all", exportAll),
    own && button("Export mine, from every table", () => exportOwnHands(own)),
  ];
  const { body } = openDialog("Earlier hands", h("div", { class: "buttons" }, ...buttons));
  /** @param {string} query */
  const load = async (query) => {
    /** @type {HandState[]} */
    const hands = await ask(`/tables/${tableId}/hands${query}`);
    const oldest = hands.at(-1)?.number ?? 0;
    body.append(...hands.map(pastHand));
    if (!oldest)
      body.append(h("p", {}, query ? "There are no more." : "No hand has finished yet."));
    if (oldest <= 1) return;
    const more = button("Older hands", () => {
      more.remove();
      load(`?before=${oldest}`).catch(toast);
    });
    body.append(more);
  };
  load("").catch(toast);
}
