// The strip above the felt: what has happened to this player, and what the host is asked to decide.

/** @import { Claim, TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { requestRows, noticeRow as row } from "../claims.js";
import { button, find, h, paint } from "../dom.js";
import { entryRequests } from "../tournament/hosting.js";
import { tunnelTrouble, watchTunnel } from "../tunnel.js";
import { inviteToTable } from "./links.js";
import { PressGuard } from "./press-guard.js";
import { absentPlayers, claimButtons } from "./returning.js";
import { isHost, isLive, me, ownClaim, seated } from "./state.js";
import { tableId } from "./table-id.js";
import { askTournament, tournament } from "./tournament.js";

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
const NEWCOMER_KEY = `newcomer/${tableId}`;
let troubleRead = "";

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
  const showAgain = () => showNotices(latest, send);
  if (!latest) watchTunnel(showAgain);
  latest = state;
  const requests = state.claims.filter(({ claimant }) => claimant !== state.you);
  const away = isHost(state) && !requests.length ? awayWithNoClock(state) : undefined;
  const asked = ownClaim(state);
  const progress = asked && state.status !== "ended" && claimStatus(state, asked);
  const absent = absentPlayers(state).map(({ id, name, seat }) => ({ id, name, seat }));
  const mayBeBack =
    !asked &&
    absent.some(({ seat }) => seat !== null) &&
    !state.players.some(({ id }) => id === state.you) &&
    !sessionStorage.getItem(NEWCOMER_KEY);
  const beNew = () => {
    sessionStorage.setItem(NEWCOMER_KEY, "yes");
    showAgain();
  };
  troubleRead = troubleRead === tunnelTrouble() ? troubleRead : "";
  const trouble = !troubleRead && tunnelTrouble();
  const markTroubleRead = () => {
    troubleRead = tunnelTrouble();
    showAgain();
  };

  const names = requests.map((claim) => state.players.find(({ id }) => id === claim.player)?.name);
  const decisions = [requests, tournament?.claims, mayBeBack && absent, away?.id];
  paint(strip, [unread, progress, trouble, decisions, names, away?.name], () => [
    trouble && row([trouble], button("Invite", inviteToTable), button("OK", markTroubleRead)),
    unread.length > 0 &&
      row(
        unread.map(({ text }) => h("p", {}, text)),
        button("OK", markRead),
      ),
    progress && row([progress]),
    mayBeBack &&
      h(
        "div",
        { class: "returning" },
        h("b", {}, "Were you playing here? Get your seat and chips back."),
        ...claimButtons(state, send),
        button("I am new", beNew),
      ),
    ...requestRows(state.players, requests, send, "any hand that they are in is given up"),
    ...(tournament ? entryRequests(tournament, askTournament) : []),
    away &&
      row(
        ["It is ", h("bdi", {}, away.name), "'s turn, and they are away."],
        button("Sit them out", () => send({ type: "bench", player: away.id })),
      ),
  ]);
  guard.watch(JSON.stringify(decisions));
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
    : "Ask the host, or whoever runs the room, to open the table and give you the seat.";
}

/** The player to act, if they are disconnected and no clock is running. @param {TableState} state */
function awayWithNoClock(state) {
  if (!isLive(state) || state.clock) return undefined;
  return seated(state).find((p) => p.seat === state.hand?.to_act && !p.present && !p.leaving);
}
