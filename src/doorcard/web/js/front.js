/** @import { Game, ListedGame, TableSummary, TournamentCreated, TournamentSummary } from "./protocol.d.ts" */
import { ask } from "./api.js";
import "./card.js";
import { showClubs } from "./clubs/front.js";
import { dateAndTime } from "./dates.js";
import { find, h, openDialog, toast } from "./dom.js";
import { whatIsPlayed } from "./game-list.js";
import { savedGames } from "./games/maker.js";
import offered from "./games.js";
import { openOnce, openTable, sameAgainButton } from "./open-table.js";
import { withPassword } from "./password.js";
import { prefer, preference } from "./preferences.js";
import { settingsForm } from "./settings/form.js";
import { titleOf } from "./tournament/standing.js";
import { counted, ordinal } from "./tournament/words.js";
import { gameTitle, result } from "./words.js";

const STATUS = {
  waiting: "Not started",
  playing: "Open",
  paused: "Paused",
  ending: "Last hand",
  ended: "Ended",
};

/** The launch link carries the owner's token, which must not stay in the address bar. */
async function proveOwnership() {
  const token = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (!token) return;
  history.replaceState(null, "", "/");
  await ask("/owner", { token }).catch(toast);
}

/** @param {TableSummary} table */
function tableRow({ id, settings, status, hands, names, result: own, updated }) {
  const played = gameTitle(whatIsPlayed(settings), settings.stakes);
  const about = h(
    "span",
    {},
    h("b", {}, h("bdi", {}, settings.name || played)),
    settings.name && h("small", {}, played),
    h("small", {}, names.join(", ") || "Nobody seated"),
    h(
      "small",
      {},
      `${STATUS[status]} · ${hands} hand${hands === 1 ? "" : "s"} · ${dateAndTime(updated)}`,
    ),
  );
  const link = h("a", { href: `/t/${id}` }, about, own !== null && result(own));
  const again = sameAgainButton(id);
  again.ariaLabel = `Same again: ${settings.name || played}`;
  return h("li", {}, link, (hands > 0 || status === "ended") && again);
}

/** @param {TournamentSummary} tournament */
function tournamentRow(tournament) {
  const { id, name, games, status, starts_at, entrants, remaining, place, prize } = tournament;
  const progress = {
    registering: `${entrants} registered · ${starts_at ? `Starts ${dateAndTime(starts_at)}` : "Not started"}`,
    playing: `Playing · ${remaining} of ${entrants} left`,
    paused: `Paused · ${remaining} of ${entrants} left`,
    finished: `${counted(entrants, "players")} · ${dateAndTime(tournament.updated)}`,
    called_off: `Called off · ${dateAndTime(tournament.updated)}`,
  };
  const about = h(
    "span",
    {},
    h("b", {}, h("bdi", {}, titleOf(tournament))),
    name && h("small", {}, titleOf({ name: "", games })),
    h("small", {}, progress[status]),
  );
  const won = prize > 0 && h("small", {}, counted(prize, tournament.prize_unit));
  const own = place && h("span", { class: `result place ${won ? "up" : ""}` }, ordinal(place), won);
  return h("li", {}, h("a", { href: `/tournament/${id}` }, about, own));
}

async function listTables() {
  /** @type {[TableSummary[], TournamentSummary[]]} */
  const [tables, tournaments] = await Promise.all([ask("/tables"), ask("/tournaments")]);
  const rows = [...tables, ...tournaments]
    .sort((a, b) => b.updated - a.updated)
    .map((each) => ("settings" in each ? tableRow(each) : tournamentRow(each)));
  find("#own-tables").hidden = !rows.length;
  find("#own-tables .tables").replaceChildren(...rows);
}

/** @param {object} request */
async function playTournament(request) {
  const [entrants, minutes] = field.value.split(" ").map(Number);
  /** @type {TournamentCreated} */
  const { table } = await withPassword(() =>
    ask("/tournaments/play-now", { ...request, entrants, minutes }),
  );
  location.assign(`/t/${table}`);
}

/** Only a tournament has a size, and it has no dealer to choose the game. */
function showFormat() {
  field.hidden = !isTournament.checked;
  everyGame.text = isTournament.checked ? "Every game in turn" : "Dealer's choice";
}

/** @param {"game" | "bots"} name */
function rememberedSelect(name) {
  const select = /** @type {HTMLSelectElement} */ (find(`#${name}`));
  recall(select, name);
  select.addEventListener("change", () => prefer(name, select.value));
  return select;
}

/**
 * A game of one's own may have been deleted since it was chosen.
 * @param {HTMLSelectElement} select
 * @param {"game" | "bots"} name
 */
function recall(select, name) {
  if ([...select.options].some(({ value }) => value === preference(name)))
    select.value = preference(name);
}

/** Adds the visitor's saved games to those that can be played now. */
async function offerSavedGames() {
  const saved = await savedGames();
  for (const { game: value } of saved) {
    ownGames.set(value.name, value);
    game.append(h("option", { value: value.name }, value.title));
  }
  recall(game, "game");
  const asked = new URLSearchParams(location.search).get("game");
  if (!asked) return;
  history.replaceState(null, "", "/");
  const own = saved.find((each) => each.game.name === asked);
  if (own) newTable(own.game, [{ ...own, ...own.game }]);
  else if (Object.hasOwn(offered.games, asked)) newTable(asked);
  else toast("That game is not among your saved games.");
}

/**
 * @param {string | Game} first The game that is chosen to begin with.
 * @param {ListedGame[]} listed
 */
function newTable(first, listed = []) {
  const settings = { ...offered.defaults, games: [first] };
  const form = settingsForm(settings, listed, "Create table", (read, submit) =>
    openOnce(submit, () => ownership.then(() => openTable("/tables", { settings: read() }))),
  );
  openDialog("New table", form);
}

/** @type {Map<string, Game>} */
const ownGames = new Map();
const everyGame = find("#game").appendChild(h("option", { value: "dealers-choice" }));
const field = /** @type {HTMLSelectElement} */ (find("#field"));
const isTournament = /** @type {HTMLInputElement} */ (find("[value=tournament]"));
showFormat();
find(".formats").addEventListener("change", showFormat);
const [game, bots] = [rememberedSelect("game"), rememberedSelect("bots")];
const ownership = proveOwnership();
ownership.then(offerSavedGames).catch(toast);
const playNow = find("#play-now");
playNow.addEventListener("click", () => {
  const chosen = ownGames.get(game.value) ?? game.value;
  const request = { name: preference("name"), game: chosen, bots: bots.value };
  const open = () =>
    isTournament.checked ? playTournament(request) : openTable("/play-now", request);
  openOnce(playNow, () => ownership.then(open));
});
for (const control of document.querySelectorAll(/** @type {"button"} */ ("[data-page]"))) {
  control.onclick = () => ownership.then(() => location.assign(control.dataset.page ?? ""));
}
find("#new-table").addEventListener("click", () => newTable(offered.defaults.games[0]));
addEventListener("hashchange", proveOwnership);
// The Back button restores this page from memory, with its dialog open and its list out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelector("dialog")?.close();
  showFormat();
  listTables().catch(toast);
  showClubs(find("#own-clubs")).catch(toast);
});
