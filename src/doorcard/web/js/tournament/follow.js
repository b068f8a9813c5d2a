/** @import { TournamentRequest, TournamentState } from "../protocol.d.ts" */
import { toast } from "../dom.js";
import { Connection } from "../table/connection.js";
import { setServerTime } from "./countdown.js";

/** @typedef {NonNullable<TournamentRequest["command"]>} TournamentCommand */
/** @typedef {(command: TournamentCommand) => Promise<boolean>} Ask False if refused; the player is told. */

/**
 * Keeps a tournament's state coming, and gives the way to send it commands.
 * @param {string} id
 * @param {(state: TournamentState) => void} onState
 * @param {(reason: string) => void} onOutage
 * @returns {Ask}
 */
export function followTournament(id, onState, onOutage) {
  /** @param {TournamentState} state */
  const receive = (state) => {
    setServerTime(state.now);
    onState(state);
  };
  /** @type {Connection<TournamentState, TournamentCommand>} */
  const connection = new Connection(receive, onOutage, `/api/tournaments/${id}/socket`);
  return (command) =>
    connection.send(command).then(
      () => true,
      (refusal) => {
        toast(refusal);
        return false;
      },
    );
}
