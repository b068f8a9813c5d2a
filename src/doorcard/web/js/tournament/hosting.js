// What the host can do, in the lobby and from a table.

/** @import { TournamentSettings, TournamentState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Ask } from "./follow.js" */
import { requestRows } from "../claims.js";
import { button, confirmFirst, h, openDialog, toast } from "../dom.js";
import { openInvitation } from "../invitation.js";
import { field } from "../settings/fields.js";
import { capital } from "../words.js";
import { MAX_ENTRANTS, tournamentForm } from "./form.js";
import { scheduleEditor } from "./schedule-editor.js";
import { isHosting, ownEntry } from "./standing.js";

/** @param {TournamentState} state */
export function inviteToTournament({ id, entry_open }) {
  openInvitation(`/tournaments/${id}/invitation`, entry_open ? "register or watch" : "watch");
}

/**
 * @param {() => TournamentState} latest
 * @param {Ask} ask
 * @returns {Child[]}
 */
export function hostButtons(latest, ask) {
  const state = latest();
  const paused = state.status !== "paused";
  const pause = () => ask({ type: "pause", paused, revision: latest().revision });
  const pauseButton = button(paused ? "Pause" : "Resume", pause, paused ? "" : "gold");
  if (!isHosting(state)) return [state.can_resume && pauseButton];
  const callOff = () =>
    confirmFirst(
      "Abandon the tournament?",
      "It ends for everyone, with no winner and no prizes.",
      "Abandon it",
      () => ask({ type: "call_off" }),
    );
  const start = () => ask({ type: "start" });
  const checkThenStart = () => {
    const detail = "You have not registered, so you will run it and watch.";
    if (ownEntry(latest()) || latest().entrants.length < 2) start();
    else confirmFirst("Start without you?", detail, "Start without me", start);
  };
  const hasRoom = state.entry_open && state.entrants.length < MAX_ENTRANTS;
  return [
    state.level
      ? pauseButton
      : button("Start", checkThenStart, state.entrants.length > 1 ? "gold" : ""),
    hasRoom && button("Add bots", () => openAddBots(latest(), ask)),
    state.level
      ? button("Edit levels", () => openLevels(latest, ask))
      : button("Settings", () => openSettings(latest, ask)),
    // Not "Call off": at a table, a button that begins with "Call" is a move.
    button("Abandon", callOff),
  ];
}

/**
 * Requests for lost entries that this viewer can answer.
 * @param {TournamentState} state
 * @param {Ask} ask
 */
export function entryRequests(state, ask) {
  const requests = state.claims.filter(({ claimant }) => claimant !== state.you);
  return requestRows(state.entrants, requests, ask, "they play from the next hand");
}

/**
 * @param {TournamentState} state
 * @param {Ask} ask
 */
function openAddBots(state, ask) {
  const room = MAX_ENTRANTS - state.entrants.length;
  const range = { min: 1, max: room, value: Math.min(room, 5), required: true };
  const count = h("input", { type: "number", inputmode: "numeric", ...range });
  const kinds = state.bots.map((bot) => h("option", { value: bot }, `${capital(bot)}s`));
  const kind = h("select", {}, new Option("A mix", ""), ...kinds);
  const fields = h("div", { class: "pair" }, field("How many", count), field("Kind", kind));
  openForm("Add bots", [fields], "Add", () =>
    ask({ type: "add_bots", bot: kind.value, count: +count.value }),
  );
}

/**
 * @param {() => TournamentState} latest
 * @param {Ask} ask
 */
function openSettings(latest, ask) {
  const { settings, own_games, revision } = latest();
  const form = tournamentForm(settings, own_games, "Save", (read, submit) =>
    closeIfDone(submit, () => ask({ type: "configure", settings: read(), revision })),
  );
  openDialog("Settings", form);
}

/**
 * @param {() => TournamentState} latest
 * @param {Ask} ask
 */
function openLevels(latest, ask) {
  const { schedule, level, current_level, next_level, settings } = latest();
  const levels = [...schedule];
  // Past the schedule's end, each level that was played is the one before it doubled.
  for (let number = levels.length + 1; number <= level; number++) {
    const halved = Object.entries(current_level.stakes).map(([amount, chips]) => [
      amount,
      chips / 2 ** (level - number),
    ]);
    levels.push({ ...current_level, stakes: Object.fromEntries(halved) });
  }
  if (levels.length === level) levels.push(next_level);
  const editor = scheduleEditor(levels, level);
  const note = h("p", {}, `Level ${level} has begun. You can change those that follow it.`);
  openForm("Levels to come", [note, editor.element], "Save", () => {
    /** @type {TournamentSettings} */
    const changed = { ...settings, levels: editor.read() };
    return ask({ type: "configure", settings: changed, revision: latest().revision });
  });
}

/**
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} label
 * @param {() => Promise<boolean>} save
 */
function openForm(title, fields, label, save) {
  const submit = h("button", { class: "gold big" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    closeIfDone(submit, save);
  };
  const style = "settings table-settings";
  openDialog(title, h("form", { class: style, onsubmit }, ...fields, h("footer", {}, submit)));
}

/**
 * @param {HTMLButtonElement} submit
 * @param {() => Promise<boolean>} save
 */
async function closeIfDone(submit, save) {
  submit.disabled = true;
  try {
    if (await save()) submit.closest("dialog")?.close();
  } catch (error) {
    toast(error);
  }
  submit.disabled = false;
}
