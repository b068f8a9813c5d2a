// Questions that the lobby and the table both ask of a tournament's state.

/** @import { EntrantState, TournamentState } from "../protocol.d.ts" */
import { whatIsPlayed } from "../game-list.js";
import { counted, ordinal } from "./words.js";

/** @param {TournamentState} state */
export function ownEntry(state) {
  return state.entrants.find((entrant) => entrant.id === state.you);
}

/** @param {TournamentState} state */
export function isOver({ status }) {
  return status === "finished" || status === "called_off";
}

/** @param {TournamentState} state */
export function isRunning({ status }) {
  return status === "playing" || status === "paused";
}

/** @param {TournamentState} state */
export function isHosting(state) {
  return state.host === state.you && !isOver(state);
}

/** @param {TournamentState} state */
export function remaining(state) {
  return state.entrants.filter((entrant) => entrant.stack > 0);
}

/** @param {TournamentState} state */
export function averageStack(state) {
  return Math.round((state.entries * state.settings.chips) / Math.max(1, remaining(state).length));
}

/**
 * Where a player finished, or else where their stack ranks. Null while a place is being settled.
 * @param {TournamentState} state
 * @param {EntrantState} entrant
 */
export function placeOf(state, { place, stack }) {
  if (place || !stack) return place;
  return 1 + state.entrants.filter((other) => other.stack > stack).length;
}

/** @param {{ name: string, games: TournamentState["settings"]["games"] }} settings */
export function titleOf({ name, games }) {
  return name || `${games.length > 1 ? "Mixed-game" : whatIsPlayed({ games })} tournament`;
}

/** What has become of the viewer, once they are out or it is over. @param {TournamentState} state */
export function outcome(state) {
  if (state.status === "called_off") return "The host has called the tournament off.";
  const own = ownEntry(state);
  if (!own || !state.level || (own.stack && !own.place)) return "";
  if (!own.place)
    return "You are out. Your place is settled when the other tables end their hands.";
  const prize = own.prize ? counted(own.prize, state.settings.prize_unit) : "";
  if (own.place === 1) return `You won the tournament${prize && ` and ${prize}`}!`;
  const isTied = state.entrants.some((other) => other !== own && other.place === own.place);
  const place = `${ordinal(own.place)} of ${state.entrants.length}`;
  const won = prize && (state.entry_open ? `, for ${prize} as things stand` : ` and won ${prize}`);
  return `You ${isTied ? "tied for" : "finished"} ${place}${won}.`;
}

/** @param {TournamentState} state */
export function winner(state) {
  return state.entrants.find((entrant) => entrant.place === 1);
}

/** Why no table deals, in a sentence; empty while they do. @param {TournamentState} state */
export function stoppage(state) {
  if (state.status === "paused") return "The tournament is paused.";
  if (state.status !== "playing") return "";
  if (state.re_entry_ends) return "One player is left, unless someone re-enters.";
  if (state.on_break) return `Break. Play resumes at level ${state.level + 1}.`;
  return state.unattended ? "No player is connected, so the clock waits for one." : "";
}
