// The question, which lives in the page's address so that it can be shared and come back to.

/** @import { OddsQuestion } from "../protocol.d.ts" */

const CARD = /(10|[2-9tjqka])([cdhs♣♦♥♠])|\?\?/giu;
/** @type {Record<string, string>} */
const SUIT_LETTERS = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };

/** @returns {OddsQuestion} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const hands = query.getAll("hand");
  return {
    hands: hands.length ? hands : ["", ""],
    dead: query.get("dead") ?? "",
    game: query.get("game") ?? "stud",
    community: query.get("community") ?? "",
  };
}

/** @param {OddsQuestion} question */
export function writeAddress({ hands, ...rest }) {
  const fields = Object.entries(rest).filter(([, value]) => value && value !== "stud");
  const query = new URLSearchParams([...hands.map((hand) => ["hand", hand]), ...fields]);
  history.replaceState(null, "", hands.some(Boolean) || fields.length ? `?${query}` : "/odds");
}

/**
 * Enough reading to draw what was typed. Only the server decides whether it is a hand.
 * @param {string} text
 * @returns {{ range: string, cards: (string | null)[] }} A range in brackets, and the cards after.
 */
export function pieces(text) {
  const range = /^\s*[([].*[)\]]/.exec(text)?.[0] ?? "";
  const cards = [...text.slice(range.length).matchAll(CARD)].map(([, rank, suit]) =>
    rank
      ? rank.replace("10", "T").toUpperCase() + (SUIT_LETTERS[suit] ?? suit.toLowerCase())
      : null,
  );
  return { range: range.trim(), cards };
}

/** @param {ReturnType<typeof pieces>} parts */
export function textOf({ range, cards }) {
  return [range, ...cards.map((card) => card ?? "??")].filter(Boolean).join(" ");
}
