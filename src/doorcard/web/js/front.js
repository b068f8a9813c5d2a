/** @import { Game, ListedGame, TableSummary } from "./protocol.d.ts" */
import { ask } from "./api.js";
import "./card.js";
import { dateAndTime } from "./dates.js";
import { find, h, openDialog, toast } from "./dom.js";
import { whatIsPlayed } from "./game-list.js";
import { savedGames } from "./games/maker.js";
import offered from "./games.js";
import { openOnce, openTable, sameAgainButton } from "./open-table.js";
import { prefer, preference } from "./preferences.js";
import { settingsForm } from "./settings/form.js";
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

async function listTables() {
  /** @type {TableSummary[]} */
  const tables = await ask("/tables");
  find("#own-tables").hidden = !tables.length;
  find(".tables").replaceChildren(...tables.map(tableRow));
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
find("#game").append(h("option", { value: "dealers-choice" }, "Dealer's choice"));
const [game, bots] = [rememberedSelect("game"), rememberedSelect("bots")];
const ownership = proveOwnership();
ownership.then(offerSavedGames).catch(toast);
const playNow = find("#play-now");
playNow.addEventListener("click", () => {
  const chosen = ownGames.get(game.value) ?? game.value;
  const request = { name: preference("name"), game: chosen, bots: bots.value };
  openOnce(playNow, () => ownership.then(() => openTable("/play-now", request)));
});
find("#new-table").addEventListener("click", () => newTable(offered.defaults.games[0]));
addEventListener("hashchange", proveOwnership);
// The Back button restores this page from memory, with its dialog open and its list out of date.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelector("dialog")?.close();
  listTables().catch(toast);
});
