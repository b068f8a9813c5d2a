// Requests from new browsers for a seat, or a tournament entry, that an old browser held.

/** @import { Claim } from "./protocol.d.ts" */
/** @import { Child } from "./dom.js" */
import { button, h } from "./dom.js";

/**
 * The player with this name, however it was spaced or capitalised.
 * @template {{ name: string }} Player
 * @param {Player[]} players
 * @param {string} typed
 */
export function namesake(players, typed) {
  const plain = (/** @type {string} */ name) =>
    name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return players.findLast(({ name }) => plain(name) === plain(typed));
}

/**
 * The first request, and above it one button for all that nobody else disputes.
 * @param {{ id: string, name: string }[]} players
 * @param {Claim[]} requests
 * @param {(command: { type: "answer_claim", claimant: string, granted: boolean }) => unknown} send
 * @param {string} consequence What follows if a request is granted.
 */
export function requestRows(players, requests, send, consequence) {
  const [first] = requests;
  if (!first) return [];
  /** @type {(claim: Claim, granted: boolean) => void} */
  const answer = ({ claimant }, granted) => send({ type: "answer_claim", claimant, granted });
  /** @param {Claim} claim */
  const name = (claim) => h("bdi", {}, players.find(({ id }) => id === claim.player)?.name);
  const all = requests.filter((a) => requests.every((b) => a === b || a.player !== b.player));
  const names = all.flatMap((claim, place) => [
    place > 0 && (place < all.length - 1 ? ", " : " and "),
    name(claim),
  ]);
  return [
    all.length > 1 &&
      noticeRow(
        [...names, " ask for their seats and chips back."],
        button("Give them all back", () => all.map((claim) => answer(claim, true)), "gold"),
      ),
    noticeRow(
      all.includes(first)
        ? ["A new browser says it is ", name(first), `. If you agree, ${consequence}.`]
        : [
            "More than one browser says it is ",
            name(first),
            ". Refuse them, and ask your friend to try again.",
          ],
      button("Give the seat", () => answer(first, true), requests.length > 1 ? "" : "gold"),
      button("Refuse", () => answer(first, false)),
    ),
  ];
}

/**
 * @param {Child[]} words
 * @param {...HTMLElement} buttons
 */
export function noticeRow(words, ...buttons) {
  return h(
    "div",
    {},
    h("div", { class: "words" }, ...words),
    h("div", { class: "answers" }, ...buttons),
  );
}
