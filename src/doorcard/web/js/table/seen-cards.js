/** @import { HandState } from "../protocol.d.ts" */
import { cardName, RANKS, rankLabel, SUITS } from "../card.js";
import { h } from "../dom.js";

/** Where each card that the viewer has seen lies. @param {HandState | null} hand */
export function seenCards(hand) {
  /** @type {Record<string, "yours" | "showing" | "folded">} */
  const seen = {};
  for (const seat of hand?.seats ?? []) {
    const where = seat.folded ? "folded" : seat.seat === hand?.your_seat ? "yours" : "showing";
    for (const card of seat.cards) if (card) seen[card] = where;
  }
  if (hand?.community) seen[hand.community] = "showing";
  return seen;
}

/** @param {ReturnType<typeof seenCards>} seen */
export function seenGrid(seen) {
  const cells = [...SUITS].flatMap((suit) => [
    h("i", { class: "suit", "data-suit": suit }),
    ...[...RANKS].map((rank) =>
      h("span", { class: seen[rank + suit], "data-suit": suit, "data-rank": rankLabel(rank) }),
    ),
  ]);
  const folded = Object.keys(seen).filter((card) => seen[card] === "folded");
  const label = `Folded: ${folded.map(cardName).join(", ") || "nothing yet"}`;
  const key = ["yours", "showing", "folded"].map((where) =>
    h("span", {}, h("i", { class: where }), where),
  );
  return [
    h("h2", {}, "Cards seen"),
    h("div", { class: "seen-grid", role: "img", "aria-label": label }, ...cells),
    h("p", { class: "legend", "aria-hidden": "true" }, ...key),
  ];
}
