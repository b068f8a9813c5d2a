// One-letter shortcuts for the action bar. A letter that is part of a word is never a shortcut,
// wherever the focus happens to be.

/** @import { PressGuard } from "./press-guard.js" */
import { isTextField } from "../dom.js";
import { preference } from "../preferences.js";

/** C always stays in at the least cost, and R always puts in more. @type {Record<string, string>} */
const FALLBACKS = { c: "ki", r: "b" };
/** Milliseconds that a shortcut waits, in case it is the first letter of a word. */
const NEXT_LETTER = 300;
/** Milliseconds without a key after which typing has stopped. */
const TYPING_PAUSE = 1000;

/**
 * @param {HTMLElement} bar
 * @param {PressGuard} guard
 */
export function listenForShortcuts(bar, guard) {
  /** The latest key, unless it has been carried out as a shortcut. */
  let last = { key: "", at: -Infinity, isTyping: false };
  /** @type {{ timer: number, control: HTMLElement } | undefined} */
  let pending;

  /** @param {string} key */
  const controlFor = (key) =>
    [...(key + (FALLBACKS[key] ?? ""))]
      .map((each) => bar.querySelector(`[aria-keyshortcuts="${CSS.escape(each)}"]`))
      .find((control) => control instanceof HTMLElement);

  const clearPending = () => {
    clearTimeout(pending?.timer);
    pending?.control.classList.remove("pressed");
    pending = undefined;
  };

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const [key, at] = [event.key?.toLowerCase(), event.timeStamp];
    const inField = isTextField(event.target) || isTextField(document.activeElement);
    const followsAKey = at - last.at < TYPING_PAUSE;
    // The same key again is impatience, not a word.
    if (key?.length === 1) {
      last = { key, at, isTyping: inField || (followsAKey && (last.isTyping || key !== last.key)) };
    }
    // Space and Enter would press whichever of the bar's controls has the focus.
    const pressesFocus = [" ", "enter"].includes(key) && bar.contains(document.activeElement);
    if (pressesFocus && !inField && followsAKey && last.isTyping) event.preventDefault();
    if (key?.length !== 1) return;
    if (last.isTyping) return clearPending();
    if (pending || preference("keys-off") || document.querySelector("dialog")) return;
    const control = controlFor(key);
    if (!control || !guard.wasReady(control, at)) return;
    event.preventDefault();
    control.classList.add("pressed");
    const timer = window.setTimeout(() => {
      clearPending();
      last.at = -Infinity;
      const current = controlFor(key);
      if (current && guard.wasReady(current, at)) current.click();
    }, NEXT_LETTER);
    pending = { timer, control };
  });
}
