// The club's open tables and coming tournaments, and opening another.

/** @import { Club, TableSummary, TournamentSummary } from "../protocol.d.ts" */
import { dateAndTime } from "../dates.js";
import { h, openDialog, section } from "../dom.js";
import { whatIsPlayed } from "../game-list.js";
import offered from "../games.js";
import { openOnce, openTable } from "../open-table.js";
import { settingsForm } from "../settings/form.js";
import { counted } from "../tournament/words.js";
import { gameTitle } from "../words.js";
import { clubId } from "./parts.js";

/** It begins as the club's last table was, so that a weekly game is set up once. @param {Club} club */
export function newTable({ usual_settings, usual_games }) {
  const settings = usual_settings ?? offered.defaults;
  const form = settingsForm(settings, usual_games, "Create table", (read, submit) =>
    openOnce(submit, async () => openTable("/tables", { settings: read(), club: clubId })),
  );
  openDialog("New table", form);
}

/** @param {Club} club */
export function gamesSection({ tables, tournaments, you }) {
  const rows = [...tables.map(tableRow), ...tournaments.map(tournamentRow)];
  const none =
    you.role === "member"
      ? "Nothing is on. A table or tournament appears here when a host opens it."
      : "Nothing is on. Open a table or a tournament, and every member sees it here.";
  return section(
    "Now and next",
    rows.length ? h("ul", { class: "tables" }, ...rows) : h("p", { class: "small" }, none),
  );
}

/** @param {TableSummary} table */
function tableRow({ id, settings, status, hands, names }) {
  const played = gameTitle(whatIsPlayed(settings), settings.stakes);
  const progress = status === "waiting" ? "Not started" : counted(hands, "hands");
  const seated = names.join(", ") || "Nobody seated";
  const facts = [settings.name && played, status === "paused" ? "Paused" : progress, seated];
  return row(
    `/t/${id}`,
    settings.name || played,
    facts,
    names.length < settings.seats ? "Join" : "Full",
  );
}

/** @param {TournamentSummary} tournament */
function tournamentRow({ id, name, games, status, starts_at, entrants, remaining, is_entered }) {
  const played = `${whatIsPlayed({ ...offered.defaults, games })} tournament`;
  const isComing = status === "registering";
  const facts = isComing
    ? [starts_at ? dateAndTime(starts_at) : "Starts when the host says", `${entrants} registered`]
    : [status === "paused" ? "Paused" : "Running", `${remaining} of ${entrants} left`];
  const verb = isComing ? (is_entered ? "You are in" : "Register") : "Open";
  return row(`/tournament/${id}`, name || played, [name && played, ...facts], verb);
}

/**
 * @param {string} href
 * @param {string} title
 * @param {string[]} facts
 * @param {string} verb
 */
function row(href, title, facts, verb) {
  const about = [
    h("b", {}, h("bdi", {}, title)),
    h("small", {}, facts.filter(Boolean).join(" · ")),
  ];
  const parts = [h("span", {}, ...about), h("span", { class: "verb" }, verb)];
  return h("li", {}, h("a", { href, "data-key": href }, ...parts));
}
