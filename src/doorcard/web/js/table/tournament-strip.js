// The line above the felt at a tournament's table. Pressing it opens the whole tournament.

/** @import { TournamentState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
import { find, h, paint } from "../dom.js";
import { levelClock } from "../tournament/countdown.js";
import { averageStack, isOver, ownEntry, placeOf, remaining } from "../tournament/standing.js";
import { ordinal, shortLimits } from "../tournament/words.js";
import { chips } from "../words.js";

const NEWS_LASTS = 6000;
const figures = h("span", { class: "figures" });
const news = h("span", { class: "news" });
/** Outside the button, whose contents a screen reader does not watch. */
const spoken = h("p", { class: "unseen", role: "status" });
let timer = 0;

/** @param {() => void} onclick */
export function addStrip(onclick) {
  const label = h("span", { class: "unseen" }, "Standings: ");
  const attributes = { type: "button", id: "tournament-strip", "aria-haspopup": "dialog", onclick };
  find("main").prepend(h("button", attributes, label, figures, news), spoken);
  document.body.classList.add("in-tournament");
}

/** @param {TournamentState} state */
export function showStrip(state) {
  const { prizes, entrants, settings } = state;
  const own = ownEntry(state);
  const place = own && placeOf(state, own);
  const left = isOver(state) ? 0 : remaining(state).length;
  const prize = (/** @type {number} */ amount) =>
    `${chips(amount)} ${settings.prize_unit === "points" ? "pts" : "chips"}`;
  /** @type {[string, Child, string?][]} */
  const parts = [
    isOver(state) ? ["Tournament", "Over"] : [period(state), levelClock(state)],
    ["Ante", left && chips(state.current_level.stakes.ante), "wide"],
    ["Next", left && shortLimits(state.next_level.stakes), "wide"],
    [own?.stack && left ? "You are" : "You came", place && ordinal(place)],
    ["Left", left && `${left} of ${entrants.length}`],
    ["Average", left && chips(averageStack(state))],
    left > 1 && left <= prizes.length
      ? [`${ordinal(left)} wins`, prize(prizes[left - 1])]
      : [`${prizes.length} paid, 1st`, prizes.length && prize(prizes[0])],
  ];
  const shown = parts.filter(([, value]) => value);
  paint(figures, [shown, state.clock], () =>
    shown.map(([label, value, style]) =>
      h("span", { class: style }, h("small", {}, label), " ", h("b", {}, value), " "),
    ),
  );
}

/** @param {TournamentState} state */
function period({ status, on_break, hand_for_hand, level }) {
  if (status === "paused") return "Paused";
  return on_break ? "Break" : hand_for_hand ? "Hand for hand" : `Level ${level}`;
}

/** Takes the strip's place for a few seconds, so that it hides no card. @param {string} text */
export function announce(text) {
  news.textContent = spoken.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => news.replaceChildren(), NEWS_LASTS);
}
