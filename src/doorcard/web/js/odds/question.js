// The question is stored in the page's address, so that it can be shared and bookmarked.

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
    game: query.get("game")?.toLowerCase() ?? "stud",
    community: query.get("community") ?? "",
  };
}

/** @param {OddsQuestion} question */
export function writeAddress({ hands, ...rest }) {
  const fields = Object.entries(rest).filter(([, value]) => value && value !== "stud");
  const query = new URLSearchParams([...hands.map((hand) => ["hand", hand]), ...fields]);
  history.replaceState(null, "", hands.some(Boolean) || fields.length ? `?${query}` : "/odds");
}

/** @typedef {{ text: string, card?: string | null }} Piece A card, or other text as it was typed. */

/** @param {string} text */
function cardsIn(text) {
  return [...text.matchAll(CARD)].map(([, rank, suit]) =>
    rank
      ? rank.replace("10", "T").toUpperCase() + (SUIT_LETTERS[suit] ?? suit.toLowerCase())
      : null,
  );
}

/**
 * Splits typed text into cards to draw and other text. Only the server checks that it is a hand.
 * @param {string} text
 * @returns {Piece[]}
 */
export function pieces(text) {
  return (text.match(/[([][^)\]]*[)\]]?|[^\s,([]+/gu) ?? []).flatMap((word) => {
    const onlyCards =
      !word.replace(CARD, "").replace(/[\s,()[\]]|\ufe0f/gu, "") && cardsIn(word).length;
    return onlyCards ? cardsIn(word).map(cardPiece) : [{ text: word }];
  });
}

/** @param {string | null} card @returns {Piece} */
export function cardPiece(card) {
  return { text: card ?? "??", card };
}
