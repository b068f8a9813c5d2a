import { cardName, drawCard, isDown } from "../card.js";
import { h, paint } from "../dom.js";
import { percent } from "../words.js";
import { pieces, textOf } from "./question.js";

/** One line of the question: a player's hand, the dead cards, or the community card. */
export class Row {
  #cards = h("div", { class: "picked" });
  #share = h("output", { "aria-live": "off" });
  #bar = h("i", { class: "share-bar" });

  /**
   * @param {string} name
   * @param {string} text
   * @param {number} room The most cards that it takes.
   * @param {{ select: (row: Row) => void, change: () => void, remove?: (row: Row) => void }} page
   */
  constructor(name, text, room, page) {
    this.room = room;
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

  get cards() {
    return pieces(this.text).cards;
  }

  /** How many cards it holds, with a range as the two down cards. */
  get size() {
    return this.cards.length + (pieces(this.text).range ? 2 : 0);
  }

  /** @param {string} name */
  rename(name) {
    this.title.textContent = name;
    this.field.ariaLabel = `${name}, as text`;
    this.remover?.setAttribute("aria-label", `Remove ${name}`);
  }

  /** @param {(string | null)[]} cards */
  hold(cards) {
    this.field.value = textOf({ range: pieces(this.text).range, cards });
  }

  /** @param {boolean} selected */
  show(selected) {
    this.element.classList.toggle("selected", selected);
    this.title.ariaPressed = String(selected);
    const { range, cards } = pieces(this.text);
    paint(this.#cards, [range, cards], () => [
      range && h("code", {}, range),
      ...cards.map((card, place) => {
        const takeBack = () => {
          this.hold(cards.toSpliced(place, 1));
          this.page.change();
        };
        const face = drawCard(card);
        face.classList.toggle(
          "private",
          !!card && !!this.remover && isDown(place + (range ? 2 : 0)),
        );
        const label = `Take back the ${card ? cardName(card) : "unknown card"}`;
        return h("button", { type: "button", "aria-label": label, onclick: takeBack }, face);
      }),
      this.size < this.room && h("i", { class: "slot" }),
    ]);
  }

  /** @param {number | null | undefined} share */
  showShare(share) {
    this.#share.textContent = share == null ? "" : percent(share);
    this.#bar.style.width = `${100 * (share ?? 0)}%`;
  }
}
