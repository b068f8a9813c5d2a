// There is no games.js on disk: the server writes it from server/game_choices.py.
import type { Settings } from "./protocol.d.ts";

export interface GameChoice {
  title: string;
  about: string;
  /** Each rule set in words, as it applies to this game. */
  rules: Record<string, string>;
}

declare const choices: {
  games: Record<string, GameChoice>;
  mixed: GameChoice & { games: string[] };
  defaults: Settings;
};
export default choices;
