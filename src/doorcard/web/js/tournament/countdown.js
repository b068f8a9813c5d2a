// Times on the server's clock, which count down on the page.

/** @import { TournamentState } from "../protocol.d.ts" */
import { h } from "../dom.js";
import { clockFace } from "./words.js";

let skew = 0;

/** @param {number} now */
export function setServerTime(now) {
  skew = now - Date.now() / 1000;
}

/**
 * @param {number | null} ends Null for a clock that is stopped.
 * @param {number} least The seconds at which it stops.
 */
export function countdown(ends, least = 0) {
  const timer = h("span", { role: "timer", "data-ends": ends ?? 0, "data-least": least });
  tick(timer);
  return timer;
}

/** The rest of this level or break. @param {TournamentState} state */
export function levelClock({ clock }) {
  return countdown(clock.ends, clock.seconds_left);
}

/** @param {HTMLElement} timer */
function tick(timer) {
  const left = Number(timer.dataset.ends) - Date.now() / 1000 - skew;
  const text = clockFace(Math.max(left, Number(timer.dataset.least)));
  if (timer.textContent !== text) timer.textContent = text;
}

setInterval(() => {
  for (const timer of document.querySelectorAll(/** @type {"span"} */ ("[data-ends]"))) tick(timer);
}, 250);
