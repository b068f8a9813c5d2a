// What a visitor can do about their own entry.

/** @import { TournamentState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Ask } from "./follow.js" */
import { namesake } from "../claims.js";
import { button, h, openDialogOnTop } from "../dom.js";
import { openExport } from "../export.js";
import { nameForm } from "../name-form.js";
import { preference } from "../preferences.js";
import { chips } from "../words.js";
import { isOver, ownEntry } from "./standing.js";

/** The people whom a visitor with no entry could be. @param {TournamentState} state */
function lostEntries(state) {
  if (ownEntry(state) || isOver(state)) return [];
  return state.entrants.filter(({ bot, present }) => !bot && !present);
}

/**
 * Made once, so that a half-typed name survives other people's entries.
 * @param {() => TournamentState} latest
 * @param {Ask} ask
 */
export function registrationForm(latest, ask) {
  return nameForm("Register", preference("name"), (name) => {
    // Someone who gives an absent player's name is most likely that player, in a new browser.
    const same = namesake(lostEntries(latest()), name);
    return ask(same ? { type: "claim_entry", player: same.id } : { type: "register", name });
  });
}

/**
 * @param {TournamentState} state
 * @param {Ask} ask
 */
export function reEnter(state, ask) {
  const entry = (ownEntry(state)?.entries ?? 0) + 1;
  return {
    label: `Re-enter with ${chips(state.settings.chips)}`,
    run: () => ask({ type: "re_enter", entry }),
  };
}

/** From every table where the viewer has sat. @param {TournamentState} state */
export function exportOwnHands({ id, settings }) {
  openExport("Export my hands", `/api/tournaments/${id}/export`, settings.rules === "home");
}

/**
 * @param {TournamentState} state
 * @param {Ask} ask
 * @param {HTMLElement} form
 * @returns {Child[]}
 */
export function entryControls(state, ask, form) {
  const own = ownEntry(state);
  if (state.can_re_enter) {
    const { label, run } = reEnter(state, ask);
    return [button(label, run, "gold")];
  }
  if (own && state.status === "registering") {
    const words = "This page takes you to your table when play starts.";
    return [
      h("p", {}, h("b", {}, "You are registered as ", h("bdi", {}, own.name), ". "), words),
      button("Unregister", () => ask({ type: "unregister" })),
    ];
  }
  if (own || isOver(state)) return [];
  const claim = state.claims.find(({ claimant }) => claimant === state.you);
  const name = state.entrants.find(({ id }) => id === claim?.player)?.name;
  const late = `Late entry is open through level ${state.settings.late_levels}.`;
  return [
    claim && h("p", { role: "status" }, "The host has been asked whether you are ", name, "."),
    state.level > 0 && h("p", {}, state.entry_open ? late : "Entry has closed. You can watch."),
    state.entry_open && form,
    lostEntries(state).length > 0 && button("Lost your seat?", () => openClaim(state, ask), "link"),
  ];
}

/**
 * @param {TournamentState} state
 * @param {Ask} ask
 */
function openClaim(state, ask) {
  const buttons = lostEntries(state).map(({ id, name }) =>
    button(`I am ${name}`, () => ask({ type: "claim_entry", player: id })),
  );
  const how =
    "If you registered in another browser or at another link, you can have that entry and its " +
    "chips. The host is asked first.";
  const { dialog } = openDialogOnTop(
    "Lost your seat?",
    h("p", {}, how),
    h("div", { class: "buttons", onclick: () => dialog.close() }, ...buttons),
  );
}
