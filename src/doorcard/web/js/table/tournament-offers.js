// What the action bar says and offers between turns, at a tournament's table.

/** @import { TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
/** @import { Offer } from "./offers.js" */
import { reEnter } from "../tournament/entering.js";
import { isOver, outcome, ownEntry, remaining, winner } from "../tournament/standing.js";
import { handOptions, handResult } from "./offers.js";
import { isBuiltInBot, me, myHand } from "./state.js";
import { tableId } from "./table-id.js";
import { askTournament, openOverview, tableToShow, tournament, whyNoDeal } from "./tournament.js";

/** @param {TableState} state */
export function tournamentHint(state) {
  if (!tournament) return "";
  const own = ownEntry(tournament);
  const champion = winner(tournament);
  if (outcome(tournament)) return outcome(tournament);
  if (champion) return `${champion.name} has won the tournament.`;
  if (!own) return "You are watching.";
  if (tableToShow() !== tableId) return `${handResult(state)} You are moving to another table.`;
  if (own.absent || me(state)?.sitting_out) return "You are sitting out, and being anted off.";
  if (!myHand(state)) return "You play the next hand.";
  return state.hand?.over ? handResult(state) : "You have folded.";
}

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {Offer[]}
 */
export function tournamentOptions(state, send) {
  if (!tournament) return [];
  const { id, your_table, tables } = tournament;
  const [own, over] = [ownEntry(tournament), isOver(tournament)];
  const comeBack = () => send({ type: "sit_out", out: false });
  const resume = () =>
    askTournament({ type: "pause", paused: false, revision: tournament?.revision ?? 0 });
  const results = () => location.assign(`/tournament/${id}`);
  const isOut = !your_table && !over;
  // With nobody at their tables, the bots play the rest at once.
  const isLeftToBots =
    own && isOut && !tournament.can_re_enter && remaining(tournament).every(isBuiltInBot);
  return [
    [tournament.can_resume, { label: "Resume", run: resume, gold: true }],
    [
      your_table && !over && (own?.absent || me(state)?.sitting_out),
      { label: "I'm back", run: comeBack, gold: true },
    ],
    [tournament.can_re_enter, { ...reEnter(tournament, askTournament), gold: true }],
    [!own && tournament.entry_open, { label: "Enter late", run: () => openOverview(), gold: true }],
    [isOut && tables.length > 1, { label: "Other tables", run: () => openOverview("Tables") }],
    [isOut && tables.length < 2, { label: "Standings", run: () => openOverview() }],
    ...handOptions({ ...state, can_hurry: state.can_hurry && !whyNoDeal(state) }, send),
    [isLeftToBots, { label: "Skip to the result", run: results }],
    [over, { label: "See the results", run: results, gold: true }],
  ];
}
