/** @import { Piece } from "./question.js" */
import { cardName, drawCard } from "../card.js";
import { h, paint } from "../dom.js";
import choices from "../games.js";
import { percent } from "../words.js";
import { pieces } from "./question.js";

/** How many cards these are, counting a leading range as the two down cards. @param {Piece[]} held */
function sizeOf(held) {
  return held.length + (/^[([]/.test(held[0]?.text ?? "") ? 1 : 0);
}

/** One line of the question: a player's hand, the dead cards, or the community card. */
export class Row {
  #cards = h("div", { class: "picked" });
  #share = h("output", { "aria-live": "off" });
  #bar = h("i", { class: "share-bar" });

  /**
   * @param {string} name
   * @param {string} text
   * @param {number} capacity The most cards that it takes.
   * @param {{ select: (row: Row) => void, change: () => void, remove?: (row: Row) => void }} page
   */
  constructor(name, text, capacity, page) {
    this.capacity = capacity;
    this.page = page;
    const select = () => page.select(this);
    this.title = h("button", { type: "button", class: "row-name", onclick: select }, name);
    this.field = h("input", {
      type: "text",
      value: text,
      placeholder: page.remove ? "or type: (TT+) 9d" : "or type cards",
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      maxlength: 400,
      oninput: page.change,
      onfocus: select,
    });
    const { remove } = page;
    this.remover =
      remove && h("button", { type: "button", class: "remove", onclick: () => remove(this) }, "×");
    const top = h("div", { class: "row-top" }, this.title, this.field, this.remover);
    const body = h("div", { class: "row-body", onclick: select }, this.#cards, this.#share);
    this.element = h("div", { class: "row" }, top, body, this.#bar);
    this.rename(name);
  }

  get text() {
    return this.field.value.trim();
  }

  get pieces() {
    return pieces(this.text);
  }

  get size() {
    return sizeOf(this.pieces);
  }

  /** @param {string} card */
  has(card) {
    return this.pieces.some((piece) => piece.card === card);
  }

  /** @param {string} name */
  rename(name) {
    this.title.textContent = name;
    this.field.ariaLabel = `${name}, as text`;
    this.remover?.setAttribute("aria-label", `Remove ${name}`);
  }

  /** @param {Piece[]} held */
  hold(held) {
    this.field.value = held.map((piece) => piece.text).join(" ");
  }

  /** @param {boolean} selected */
  show(selected) {
    this.element.classList.toggle("selected", selected);
    this.title.ariaPressed = String(selected);
    const held = this.pieces;
    paint(this.#cards, held, () => [
      ...held.map(({ text, card }, place) => {
        if (card === undefined) return h("code", {}, text);
        const takeBack = () => {
          this.hold(held.toSpliced(place, 1));
          this.page.change();
        };
        const face = drawCard(card);
        const down = !!this.remover && !choices.face_up[sizeOf(held.slice(0, place))];
        face.classList.toggle("private", !!card && down);
        const label = `Take back the ${card ? cardName(card) : "unknown card"}`;
        return h("button", { type: "button", "aria-label": label, onclick: takeBack }, face);
      }),
      this.size < this.capacity && h("i", { class: "slot" }),
    ]);
  }

  /**
   * @param {number | null | undefined} share
   * @param {boolean | undefined} exact
   */
  showShare(share, exact) {
    this.#share.textContent = share == null ? "" : (exact ? "" : "≈ ") + percent(share);
    this.#bar.style.width = `${100 * (share ?? 0)}%`;
  }
}
