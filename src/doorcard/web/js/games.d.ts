// There is no games.js on disk: the server writes it from server/game_choices.py.
import type { Game, ListedGame, Settings, TournamentSettings } from "./protocol.d.ts";

export interface GameChoice extends ListedGame {
  value: Game;
  /** Each rule set in words, as it applies to this game. */
  rules: Record<string, string>;
}

declare const choices: {
  games: Record<string, GameChoice>;
  defaults: Settings;
  tournament: TournamentSettings;
};
export default choices;
