// The tournament that this table is part of: its news, and which of its tables to show.

/** @import { TableState, TournamentState } from "../protocol.d.ts" */
/** @import { Ask } from "../tournament/follow.js" */
import { openDialog } from "../dom.js";
import { followTournament } from "../tournament/follow.js";
import { tableName } from "../tournament/lists.js";
import { HAND_FOR_HAND, Overview } from "../tournament/overview.js";
import {
  isOver,
  isRunning,
  outcome,
  ownEntry,
  remaining,
  stoppage,
  titleOf,
} from "../tournament/standing.js";
import { duration, stakesInWords } from "../tournament/words.js";
import { chimeForNews } from "./alerts.js";
import { timeToRead } from "./last-hand.js";
import { tableId } from "./table-id.js";
import { addStrip, announce, showStrip } from "./tournament-strip.js";

/** Undefined at a cash table. @type {TournamentState | undefined} */
export let tournament;
/** @type {Ask} */
export let askTournament;
/** @type {(tableId: string) => void} */
let showTable;
/** @type {Overview | undefined} */
let overview;
let moveTimer = 0;

/**
 * @param {string} id
 * @param {() => void} onChange
 * @param {(reason: string) => void} onOutage
 * @param {(tableId: string) => void} changeTable
 */
export function joinTournament(id, onChange, onOutage, changeTable) {
  showTable = changeTable;
  addStrip(() => openOverview());
  /** @param {TournamentState} state */
  const receive = (state) => {
    const before = tournament;
    tournament = state;
    showStrip(state);
    if (overview?.element.isConnected) overview.show(state);
    if (before) tellNews(before, state);
    followSeat(before);
    onChange();
  };
  askTournament = followTournament(id, receive, onOutage);
}

/** @param {"Players" | "Tables"} pane */
export function openOverview(pane = "Players") {
  if (!tournament) return;
  overview = new Overview(tournament, askTournament, watch, tableId);
  overview.choose(pane);
  openDialog(titleOf(tournament.settings), overview.element);
}

export function closeOverview() {
  overview?.element.closest("dialog")?.close();
}

/** @param {string} id */
function watch(id) {
  closeOverview();
  showTable(id);
}

/** The viewer's own table; for a spectator whose table has been broken, another. */
export function tableToShow() {
  if (!tournament || !isRunning(tournament)) return tableId;
  const { your_table, tables } = tournament;
  return your_table ?? (tables.find(({ id }) => id === tableId) ?? tables[0])?.id ?? tableId;
}

/**
 * It goes by the latest state and not by an event, so a page that was offline or asleep catches up.
 * @param {TournamentState | undefined} before
 */
function followSeat(before) {
  if (moveTimer || tableToShow() === tableId) return;
  const wasHere = !!before && (before.your_table ?? tableId) === tableId;
  const isNewSeat = !before?.your_table && !!tournament?.your_table;
  const move = () => {
    moveTimer = 0;
    const next = tournament?.tables.find(({ id }) => id === tableToShow());
    if (!tournament || !next || next.id === tableId) return;
    const name = tableName(tournament, next.number).replace("Final", "the final").toLowerCase();
    if (!tournament.your_table) announce(`That table has closed. You are watching ${name}.`);
    else announce(isNewSeat ? `Your seat is at ${name}.` : `You have been moved to ${name}.`);
    // A player who is out keeps the dialog that tells them their place.
    if (!tournament.your_table) return showTable(next.id);
    chimeForNews();
    watch(next.id);
  };
  // The table's last state comes on another socket, and may be a moment behind.
  if (wasHere && !isNewSeat) moveTimer = afterReading(move);
  else move();
}

/** @param {() => void} then */
function afterReading(then) {
  return setTimeout(() => setTimeout(then, timeToRead()), 300);
}

/**
 * @param {TournamentState} before
 * @param {TournamentState} state
 */
function tellNews(before, state) {
  if (state.your_table && !before.your_table) closeOverview();
  const isPlaced = ownEntry(state)?.place && !ownEntry(before)?.place;
  if (isPlaced || (isOver(state) && !isOver(before))) {
    afterReading(() => {
      const isStillNews = tournament && (isOver(tournament) || outcome(tournament));
      if (isStillNews && !document.querySelector("dialog")) openOverview();
    });
  }
  const text = isRunning(state) && news(before, state);
  if (!text) return;
  announce(text);
  chimeForNews();
}

/**
 * @param {TournamentState} before
 * @param {TournamentState} state
 */
function news(before, state) {
  const { stakes, break_minutes } = state.current_level;
  /** @param {(state: TournamentState) => boolean} holds */
  const isNow = (holds) => holds(state) && !holds(before);
  if (isNow(({ status }) => status === "paused")) return "Paused. A running hand is played out.";
  if (isNow(({ on_break }) => on_break))
    return `Break of ${duration(break_minutes)}. A running hand is played out.`;
  if (state.level !== before.level)
    return `Level ${state.level} from the next hand: ${stakesInWords(stakes)}.`;
  if (isNow(({ status }) => status === "playing")) return "The tournament has resumed.";
  if (isNow(({ hand_for_hand }) => hand_for_hand)) return HAND_FOR_HAND;
  const isPaid = (/** @type {TournamentState} */ each) =>
    remaining(each).length <= each.prizes.length && !each.entry_open;
  return isNow(isPaid) && remaining(state).length > 1 ? "Everyone left wins a prize." : "";
}

/** What the middle of the table says while nothing is dealt. @param {TableState} state */
export function whyNoDeal({ hand, held, status }) {
  if (!tournament) return "";
  if (held) return "All-in. The cards are turned up when the other tables have finished betting.";
  if (hand && !hand.over) return "";
  if (isOver(tournament)) return "The tournament is over.";
  const table = tournament.tables.find(({ id }) => id === tableId);
  if (!table || status === "ended") return "This table has closed.";
  return (
    stoppage(tournament) || table.waiting || (hand ? "" : "The first hand is about to be dealt.")
  );
}
