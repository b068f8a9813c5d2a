// What the action bar says and offers between turns, at a cash table and in a tournament alike.

/** @import { TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { chips } from "../words.js";
import { myHand } from "./state.js";

/** @typedef {{ label: string, run: () => void, gold?: boolean, key?: string }} Option */
/** @typedef {[when: unknown, option: Option]} Offer */

/** @param {TableState} state */
export function handResult(state) {
  const net = myHand(state)?.net;
  return net ? `You are ${net > 0 ? "up" : "down"} ${chips(Math.abs(net))} on that hand.` : "";
}

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {Offer[]}
 */
export function handOptions({ can_show, can_hurry, hand, turn }, send) {
  const hurry = hand?.over ? "Next hand" : "Skip to the end";
  return [
    [can_show, { label: "Show my cards", run: () => send({ type: "show", turn }), key: "s" }],
    [can_hurry, { label: hurry, run: () => send({ type: "hurry", turn }), key: "n" }],
  ];
}
