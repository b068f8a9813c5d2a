// A tournament's players, tables and prizes.

/** @import { EntrantState, TournamentState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Ask } from "./follow.js" */
import { button, confirmFirst, h } from "../dom.js";
import { kindOfBot } from "../table/state.js";
import { chips } from "../words.js";
import { isHosting, isOver, isRunning, placeOf, remaining } from "./standing.js";
import { counted, ordinal } from "./words.js";

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const head = h(
    "tr",
    {},
    ...headings.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))),
  );
  return h("table", { class: "standings" }, h("thead", {}, head), h("tbody", {}, ...rows));
}

/**
 * @param {TournamentState} state
 * @param {EntrantState} entrant
 */
function nameAndNotes(state, entrant) {
  const isIn = !isOver(state) && (entrant.stack > 0 || !state.level);
  const notes = [
    entrant.id === state.you ? "you" : entrant.id === state.host && "host",
    kindOfBot(entrant),
    entrant.entries > 1 && `${ordinal(entrant.entries)} entry`,
    isIn && (entrant.absent ? "sitting out" : !entrant.present && "away"),
  ];
  return [h("bdi", {}, entrant.name), " ", h("small", {}, notes.filter(Boolean).join(", "))];
}

/**
 * Who has registered, before the start.
 * @param {TournamentState} state
 * @param {Ask} ask
 */
export function entryList(state, ask) {
  if (!state.entrants.length) return h("p", { class: "small" }, "Nobody has registered yet.");
  /** @param {EntrantState} entrant */
  const removeButton = ({ id, name, bot }) => {
    const remove = () => ask({ type: "remove", player: id });
    const detail = "They can register again while they have the link.";
    const control = button("Remove", () =>
      bot ? remove() : confirmFirst(`Remove ${name}?`, detail, "Remove", remove),
    );
    [control.ariaLabel, control.dataset.key] = [`Remove ${name}`, id];
    return control;
  };
  const rows = state.entrants.map((entrant) =>
    h(
      "li",
      { class: entrant.id === state.you && "own" },
      h("span", {}, ...nameAndNotes(state, entrant)),
      isHosting(state) && entrant.id !== state.you && removeButton(entrant),
    ),
  );
  return h("ol", { class: "entries" }, ...rows);
}

/** By stack, and then those who are out by place. @param {TournamentState} state */
export function standings(state) {
  const unsettled = remaining(state).length + 0.5;
  const ranked = state.entrants
    .map((entrant) => ({ entrant, place: placeOf(state, entrant) }))
    .sort((a, b) => (a.place ?? unsettled) - (b.place ?? unsettled));
  const [isFinal, hasTables] = [state.status === "finished", state.tables.length > 1];
  const rows = ranked.map(({ entrant, place }) => {
    const prize = entrant.prize > 0 && counted(entrant.prize, state.settings.prize_unit);
    const styles = [entrant.id === state.you && "own", !entrant.stack && !isFinal && "out"];
    const won = prize ? h("span", { class: "prize" }, prize) : !isFinal && "Out";
    return h(
      "tr",
      { class: styles.filter(Boolean).join(" ") },
      h("td", {}, place ? ordinal(place) : "–"),
      h("th", { scope: "row" }, ...nameAndNotes(state, entrant)),
      hasTables && h("td", {}, entrant.table),
      h("td", {}, entrant.stack && !isFinal ? chips(entrant.stack) : won),
    );
  });
  const headings = ["Place", "Player", hasTables ? "Table" : "", isFinal ? "Prize" : "Chips"];
  return table(headings.filter(Boolean), rows);
}

/**
 * @param {TournamentState} state
 * @param {(tableId: string) => void} watch
 * @param {string} shown The id of the table that is on the screen, if any.
 */
export function tableList(state, watch, shown) {
  const rows = state.tables.map(({ number, id, waiting }) => {
    const seated = state.entrants.filter((entrant) => entrant.table === number);
    const names = seated.flatMap(({ name }, at) => [at > 0 && ", ", h("bdi", {}, name)]);
    const control = button("Watch", () => watch(id));
    [control.ariaLabel, control.dataset.key] = [`Watch table ${number}`, id];
    const note = id === state.your_table ? "Your table" : id === shown && "Watching";
    return h(
      "li",
      {},
      h(
        "span",
        {},
        h("b", {}, tableName(state, number)),
        h("small", {}, ...names),
        waiting && h("small", {}, waiting),
      ),
      note ? h("small", {}, note) : !state.your_table && control,
    );
  });
  return h("ul", { class: "entries" }, ...rows);
}

/**
 * @param {TournamentState} state
 * @param {number} number
 */
export function tableName({ tables, entry_open }, number) {
  const isFinal = tables.length === 1 && tables[0].number === number && !entry_open;
  return isFinal ? "Final table" : `Table ${number}`;
}

/** @param {TournamentState} state @returns {Child[]} */
export function prizeList(state) {
  const { prizes, settings, entries } = state;
  const each = counted(settings.prize_per_entry, settings.prize_unit);
  const pool = counted(entries * settings.prize_per_entry, settings.prize_unit);
  const rows = prizes.map((prize, at) => {
    const won = state.entrants.filter(({ place }) => place === at + 1);
    return h(
      "tr",
      {},
      h("td", {}, ordinal(at + 1)),
      h(
        "td",
        { class: "named" },
        ...won.flatMap(({ name }, n) => [n > 0 && ", ", h("bdi", {}, name)]),
      ),
      h("td", {}, h("span", { class: "prize" }, counted(prize, settings.prize_unit))),
    );
  });
  const toGo = remaining(state).length - prizes.length;
  const sentences = settings.prize_per_entry
    ? [
        entries > 0 && `The pool is ${pool}.`,
        state.entry_open && `Each entry adds ${each}, and the prizes are final when entry closes.`,
        isRunning(state) && toGo > 0 && `${counted(toGo, "players")} will go out with no prize.`,
      ]
    : ["This tournament has no prizes."];
  return [
    rows.length > 0 && table(["Place", state.level ? "Won by" : "", "Prize"], rows),
    h("p", { class: "small" }, sentences.filter(Boolean).join(" ")),
  ];
}
