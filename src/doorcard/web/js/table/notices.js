// The strip above the felt: what has happened to this player, and what the host is asked to decide.

/** @import { Claim, TableState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Send } from "./state.js" */
import { button, find, h, paint } from "../dom.js";
import { PressGuard } from "./press-guard.js";
import { isHost, isLive, me, ownClaim, seated } from "./state.js";
import { tableId } from "./table-id.js";

const strip = h("section", { id: "notices", "aria-label": "Notices", "aria-live": "polite" });
find("#banner").before(strip);
// The felt makes room for the strip, so that a notice never hides a card.
new ResizeObserver(() =>
  find("main").style.setProperty("--notices-height", `${strip.offsetHeight}px`),
).observe(strip);
// One request replaces another in the same place, so a double tap would answer both.
const guard = new PressGuard(strip);
/** @type {TableState} */
let latest;

/**
 * @param {TableState} state
 * @param {Send} send
 */
export function showNotices(state, send) {
  const readKey = `notices-read/${tableId}/${state.you}`;
  const unread = state.notices.filter(
    ({ sequence, kind }) =>
      sequence > Number(localStorage.getItem(readKey)) &&
      (kind !== "sat_out" || me(state)?.sitting_out),
  );
  const markRead = () => {
    localStorage.setItem(readKey, String(unread.at(-1)?.sequence));
    showNotices(latest, send);
  };
  latest = state;
  const claim = isHost(state) ? state.claims[0] : undefined;
  const claimed = state.players.find((player) => player.id === claim?.player);
  const away = isHost(state) && !claim ? awayWithNoClock(state) : undefined;

  const asked = ownClaim(state);
  const progress = asked && state.status !== "ended" && claimStatus(state, asked);

  paint(strip, [unread, progress, claim, claimed?.name, away?.id, away?.name], () => [
    unread.length > 0 &&
      row(
        unread.map(({ text }) => h("p", {}, text)),
        button("OK", markRead),
      ),
    progress && row([progress]),
    claim &&
      row(
        [
          "A new browser says it is ",
          h("bdi", {}, claimed?.name),
          ". If you agree, any hand that they are in is given up.",
        ],
        ...[true, false].map((granted) =>
          button(
            granted ? "Give the seat" : "Refuse",
            () => send({ type: "answer_claim", claimant: claim.claimant, granted }),
            granted ? "gold" : "",
          ),
        ),
      ),
    away &&
      row(
        ["It is ", h("bdi", {}, away.name), "'s turn, and they are away."],
        button("Sit them out", () => send({ type: "bench", player: away.id })),
      ),
  ]);
  guard.watch(`${claim?.claimant} ${claim?.player} ${away?.id}`);
}

/**
 * @param {TableState} state
 * @param {Claim} claim
 */
function claimStatus({ players, host, host_present, locked }, { wait }) {
  if (host_present) return "The host has been asked.";
  if (wait) return `Keep this page open: the seat is yours within ${wait} seconds.`;
  const others = players.filter((p) => p.seat !== null && !p.bot && p.id !== host);
  if (others.some((player) => player.present))
    return "The host is away, so another player will soon be asked.";
  return locked && !others.length
    ? "The table is locked. Only the room's owner can take this seat."
    : "Ask another player to open the table and give you the seat.";
}

/** The player to act, if they are disconnected and no clock is running. @param {TableState} state */
function awayWithNoClock(state) {
  if (!isLive(state) || state.clock) return undefined;
  return seated(state).find((p) => p.seat === state.hand?.to_act && !p.present && !p.leaving);
}

/**
 * @param {Child[]} words
 * @param {...HTMLElement} buttons
 */
function row(words, ...buttons) {
  return h(
    "div",
    {},
    h("div", { class: "words" }, ...words),
    h("div", { class: "answers" }, ...buttons),
  );
}
