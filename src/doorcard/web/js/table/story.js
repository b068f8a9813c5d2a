/** @import { HandState } from "../protocol.d.ts" */
import { h } from "../dom.js";
import { STREETS } from "../words.js";

/** A hand's events under the names of their streets. @param {HandState} hand */
export function story(hand) {
  return hand.story.flatMap((line, number) => [
    line.street !== hand.story[number - 1]?.street && h("h3", {}, STREETS[line.street]),
    h("p", { class: line.kind }, line.text),
  ]);
}
