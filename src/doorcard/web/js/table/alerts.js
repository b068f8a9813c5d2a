// Tells a player who is not looking at the table: by sound, by the tab's title, by screen reader.

/** @import { HandState, TableState } from "../protocol.d.ts" */
import { cardName } from "../card.js";
import { find, h } from "../dom.js";
import { preference } from "../preferences.js";
import { STREETS } from "../words.js";
import { choices, isMyPick, me, myHand, placeInLine } from "./state.js";

/** @type {AudioContext | undefined} */
let audio;
// A browser allows sound only after a click or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/**
 * @param {number[]} pitches
 * @param {number} volume
 * @param {number} ring Seconds for a note to die away.
 */
function chime(pitches, volume, ring) {
  if (preference("muted")) return;
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  const context = audio;
  if (context?.state !== "running") return;
  pitches.forEach((frequency, place) => {
    const start = context.currentTime + (place * ring) / 3;
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    const level = new GainNode(context, { gain: volume });
    level.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + ring);
    note.connect(level).connect(context.destination);
    note.start(start);
    note.stop(start + ring);
  });
}

export function chimeForNews() {
  chime([784, 587], 0.1, 0.5);
}

/** @param {string[]} sentences */
function tell(sentences) {
  if (!sentences.length) return;
  const log = find("#told");
  log.append(h("p", {}, sentences.join(". ")));
  while (log.children.length > 20) log.firstElementChild?.remove();
}

/**
 * The cards that have come since the last state, in words.
 * @param {HandState} hand
 * @param {HandState | undefined} earlier How many cards each player had.
 */
function newCards(hand, earlier) {
  return hand.seats.flatMap((seat, number) => {
    const from = earlier?.seats[number].cards.length ?? 0;
    const cards = seat.cards.flatMap((card, place) => {
      if (!card || place < from) return [];
      const wild = seat.wild.includes(card[0]) ? " (wild)" : "";
      return [cardName(card) + (seat.face_up[place] ? "" : " down") + wild];
    });
    const who = seat.seat === hand.your_seat ? "You get" : `${seat.name} gets`;
    return cards.length && !seat.folded ? [`${who} ${cards.join(", ")}`] : [];
  });
}

/**
 * @param {TableState | undefined} before
 * @param {TableState} state
 */
export function alertTo(before, state) {
  const { hand } = state;
  const open = choices(state);
  const isNow = (/** @type {(state: TableState) => unknown} */ holds) =>
    holds(state) && !(before && holds(before));
  if (isNow(isMyPick) || (before && placeInLine(before) && me(state)))
    chime([660, 880], 0.18, 0.35);
  if (isNow(isMyPick)) tell(["Your pick"]);
  if (state.picked && isNow((each) => each.picked)) tell([state.up_next]);
  if (!hand) return;
  const earlier = before?.hand?.number === hand.number ? before.hand : undefined;
  const lines = hand.story.slice(earlier?.story.length ?? 0);
  const onThisStreet = (/** @type {boolean} */ now) =>
    lines.filter((line) => line.street >= hand.street === now).map((line) => line.text);
  const dealt =
    earlier?.street === hand.street ? [] : [STREETS[hand.street], ...newCards(hand, earlier)];
  const sentences = [...onThisStreet(false), ...dealt, ...onThisStreet(true)];
  if (!earlier) sentences.unshift(hand.title);
  // The story is the same for everyone, so it leaves out what is wild for this player alone.
  if (dealt.length && hand.wild !== earlier?.wild && hand.wild)
    sentences.push(`Wild: ${hand.wild}`);
  if (open.length && !(before?.turn === state.turn && choices(before).length)) {
    chime([660, 880], 0.18, 0.35);
    const labels = open.map((choice) => choice.label).join(", ");
    sentences.push("Your turn", `You hold ${hand.holding}`, `The pot is ${hand.pot}`, labels);
  } else if (hand.over && earlier && !earlier.over && myHand(state)?.won) {
    chime([523, 659, 784, 1047], 0.12, 0.3);
  } else if (earlier && hand.pot > earlier.pot) {
    chime([2400, 2900], 0.03, 0.07);
  }
  tell(sentences);
}
