// Questions that several parts of the page ask of the table's state.

/** @import { Command, PlayerState, Scene, TableState } from "../protocol.d.ts" */
/** @typedef {(command: Command) => Promise<boolean>} Send False if refused; the player is told. */
import offered from "../games.js";

/** @param {Scene} state */
export function seated(state) {
  return state.players.filter((player) => player.seat !== null);
}

/** The viewer, if they have a seat. @param {Scene} state */
export function me(state) {
  return seated(state).find((player) => player.id === state.you);
}

/** The viewer's place in the hand, if they were dealt in. @param {Scene} state */
export function myHand(state) {
  return state.hand?.seats.find((seat) => seat.player === state.you);
}

/** @param {Scene} state */
export function isHost(state) {
  return state.host === state.you && state.status !== "ended";
}

/**
 * Whether the room plays this seat. A visitor's own bot comes and goes as a person does.
 * @param {Pick<PlayerState, "bot">} player
 */
export function isBuiltInBot(player) {
  return !!player.bot && player.bot !== "remote";
}

/** Empty for a person. @param {Pick<PlayerState, "bot">} player */
export function kindOfBot(player) {
  if (!player.bot) return "";
  return isBuiltInBot(player) ? `${player.bot} bot` : "guest's bot";
}

/** @param {Scene} state */
export function isTournament(state) {
  return "tournament" in state && !!state.tournament;
}

/** @param {Scene} state */
export function isLive(state) {
  return state.status === "playing" || state.status === "ending";
}

/** What the viewer may do now; nothing unless it is their turn. @param {TableState} state */
export function choices(state) {
  return isLive(state) && !me(state)?.leaving ? (state.hand?.choices ?? []) : [];
}

/** The viewer's open request for a seat. @param {TableState} state */
export function ownClaim(state) {
  return state.claims.find((claim) => claim.claimant === state.you);
}

/** @param {TableState} state */
export function isMyPick(state) {
  return isLive(state) && state.picking?.player === state.you;
}

/**
 * One of the games of a table or a tournament, in words.
 * @param {Pick<TableState, "own_games">} state
 * @param {string} name
 */
export function listedGame(state, name) {
  return state.own_games.find((game) => game.name === name) ?? offered.games[name];
}

/** Counted from 1; 0 if the viewer is not on the waiting list. @param {TableState} state */
export function placeInLine(state) {
  return state.waiting.findIndex((waiter) => waiter.id === state.you) + 1;
}

/** One that is not kept for the waiting list. @param {TableState} state */
export function hasFreeSeat(state) {
  const kept = state.waiting.filter((waiter) => !waiter.locked_out).length;
  return seated(state).length + kept < state.settings.seats;
}

/** @param {TableState} state */
export function maySit(state) {
  const admitted = !state.locked || state.players.some((player) => player.id === state.you);
  return !me(state) && !state.barred && state.status !== "ended" && admitted;
}
