import { h } from "./dom.js";
import "./preferences.js";

export const RANKS = "AKQJT98765432";
export const SUITS = "shdc";
const RANK_NAMES = "ace king queen jack ten nine eight seven six five four three two".split(" ");
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];

/** @param {string} card */
export function cardName(card) {
  return `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;
}

/** @param {string} card */
export function rankLabel(card) {
  return card[0] === "T" ? "10" : card[0];
}

/**
 * Draws a face, or with null a back, on a card's element.
 * @param {HTMLElement} element
 * @param {string | null} card
 */
export function turnCard(element, card) {
  element.dataset.card = card ?? "";
  element.dataset.suit = card?.[1] ?? "";
  element.dataset.rank = card ? rankLabel(card) : "";
  element.setAttribute("aria-label", card ? cardName(card) : "face-down card");
}

/** @param {string | null} card */
export function drawCard(card) {
  const element = h("span", { class: "card", role: "img" }, h("i"));
  turnCard(element, card);
  return element;
}

/**
 * @param {(string | null)[]} cards
 * @param {string[]} [lifted]
 */
export function cardRow(cards, lifted = []) {
  const row = document.createElement("card-row");
  row.setAttribute("cards", cards.map((card) => card ?? "??").join(" "));
  row.setAttribute("lift", lifted.join(" "));
  return row;
}

/** A still picture of some cards: <card-row cards="?? ?? As" lift="As">. */
class CardRow extends HTMLElement {
  connectedCallback() {
    const lifted = (this.getAttribute("lift") ?? "").split(" ");
    const cards = (this.getAttribute("cards") ?? "").split(" ").map((text) => {
      const card = drawCard(text === "??" ? null : text);
      card.classList.toggle("lifted", lifted.includes(text));
      return card;
    });
    this.replaceChildren(...cards);
  }
}

customElements.define("card-row", CardRow);
