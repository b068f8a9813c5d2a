// The games of a table's settings, each of which is a named game or a whole game of the host's own.

/** @import { Game, Settings } from "./protocol.d.ts" */
import offered from "./games.js";

/** @param {string | Game} game */
export function nameOf(game) {
  return typeof game === "string" ? game : game.name;
}

/** @param {string | Game} game */
export function titleOf(game) {
  return typeof game === "string" ? offered.games[game].title : game.title;
}

/** What a table plays, in a few words. @param {Pick<Settings, "games"> & Partial<Settings>} settings */
export function whatIsPlayed({ games, dealers_choice }) {
  if (dealers_choice) return "Dealer's choice";
  return games.length > 3 ? `${games.length} games in turn` : games.map(titleOf).join(", ");
}
