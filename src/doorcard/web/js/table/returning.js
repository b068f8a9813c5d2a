// Someone who played here in another browser, or at another address, asks for their seat back.

/** @import { Command, TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { namesake } from "../claims.js";
import { button, h, openDialog } from "../dom.js";
import { isBuiltInBot, isHost, me } from "./state.js";

/** The people in the ledger whom this viewer could be. @param {TableState} state */
export function absentPlayers(state) {
  if (state.tournament) return [];
  if (me(state) || state.barred || isHost(state) || state.status === "ended") return [];
  return state.players.filter((p) => !p.present && !p.leaving && !isBuiltInBot(p));
}

/**
 * @param {TableState} state
 * @param {Send} send
 */
export function claimButtons(state, send) {
  return absentPlayers(state).map(({ id, name, seat }) =>
    button(`I am ${name}${seat === null ? " (left)" : ""}`, () =>
      send({ type: "claim_seat", player: id }),
    ),
  );
}

/**
 * @param {TableState} state
 * @param {Send} send
 */
export function openSeatRequest(state, send) {
  const { dialog } = openDialog(
    "Lost your seat?",
    h(
      "p",
      {},
      "If you were playing in another browser or at another link, you can have that seat and " +
        "its chips. The host is asked first.",
    ),
    h("div", { class: "buttons", onclick: () => dialog.close() }, ...claimButtons(state, send)),
  );
}

/**
 * A newcomer who gives the name of an absent player is most likely that player, and sitting down
 * would start a second line of the ledger. So it becomes a request, which the host can refuse.
 * @param {TableState} state
 * @param {Command} command
 * @returns {Command}
 */
export function orClaim(state, command) {
  const isJoining = command.type === "sit" || command.type === "wait";
  if (!isJoining || state.players.some((player) => player.id === state.you)) return command;
  const same = namesake(absentPlayers(state), command.name);
  return same ? { type: "claim_seat", player: same.id } : command;
}
