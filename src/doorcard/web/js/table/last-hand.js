// Gives a player time to see how a hand ended before another table, or a dialog, covers it.

/** @import { TableState } from "../protocol.d.ts" */

const TIME_TO_READ = 3500;
let hand = "";
let readAt = 0;

/** Call with each state that is shown. @param {TableState} state */
export function noteShown(state) {
  const shown = `${state.tournament?.table} ${state.hand?.number} ${state.hand?.over}`;
  if (shown !== hand) readAt = state.hand ? performance.now() + TIME_TO_READ : 0;
  hand = shown;
}

/** The milliseconds for which the table should stay as it is. */
export function timeToRead() {
  return Math.max(0, readAt - performance.now());
}
