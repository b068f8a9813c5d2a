// The top bar and the tab's title: which table this is, its game, and what comes next.

/** @import { TableState } from "../protocol.d.ts" */
import { find, h, paint } from "../dom.js";
import { rulesButton } from "../games/rules.js";
import { tableName } from "../tournament/lists.js";
import { shortLimits } from "../tournament/words.js";
import { gameTitle } from "../words.js";
import { choices, isMyPick, listedGame } from "./state.js";
import { tournament } from "./tournament.js";

/** @param {TableState} state */
export function showHeading(state) {
  const { hand, settings, status, picked, watchers, waiting } = state;
  const next = listedGame(state, state.next_game);
  const isUnpicked = !hand && settings.dealers_choice && !picked;
  const title = hand?.title ?? (isUnpicked ? "Dealer's choice" : next.title);
  const { stakes } = hand ?? tournament?.current_level ?? settings;
  const playing = state.tournament ? `${title} ${shortLimits(stakes)}` : gameTitle(title, stakes);
  const page = hand?.rules_page ?? (isUnpicked ? "" : next.page);
  const name = state.tournament?.name ?? settings.name;
  const details = [
    tournament && state.tournament && tableName(tournament, state.tournament.table),
    hand && (status === "ending" ? "The last hand" : `Hand ${hand.number}`),
    name || (!state.tournament && `${settings.rules} rules`),
    waiting.length ? `${waiting.length} waiting` : watchers && `${watchers} watching`,
  ];
  const detail = details.filter(Boolean).join(" · ");
  paint(find("#heading"), [playing, page, detail], () => [
    page ? rulesButton(playing, page) : playing,
    " ",
    h("small", { class: name && "named" }, detail),
  ]);
  const sentences = [
    whoPicked(state),
    state.up_next || (!state.tournament && change(state, playing)),
    state.about_bots,
  ];
  paint(find("#up-next"), sentences, () => [sentences.filter(Boolean).join(" ")]);

  const call = choices(state).length ? "● Your turn" : isMyPick(state) && "● Your pick";
  document.title = [call, name, "Doorcard"].filter(Boolean).join(" · ");
}

/** @param {TableState} state */
function whoPicked({ picked, hand, you }) {
  if (!picked || !hand || hand.over || picked.game !== hand.game) return "";
  if (picked.timed_out) return "Nobody picked in time.";
  return picked.player === you ? "You picked it." : `${picked.name} picked it.`;
}

/** What the host has changed, at a table with one game. @param {TableState} state @param {string} playing */
function change(state, playing) {
  const next = gameTitle(listedGame(state, state.next_game).title, state.settings.stakes);
  return state.settings.games.length > 1 || next === playing ? "" : `Next: ${next}.`;
}
