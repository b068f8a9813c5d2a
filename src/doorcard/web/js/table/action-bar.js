/** @import { Choice, TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { checkbox, h, paint } from "../dom.js";
import { preference } from "../preferences.js";
import { capital, chips } from "../words.js";
import { betweenTurns } from "./between-turns.js";
import { hintButton } from "./hint.js";
import { choices, isLive, me, myHand } from "./state.js";

/** @type {Record<string, string>} */
const KEYS = {
  fold: "f",
  check: "k",
  call: "c",
  "bring-in": "i",
  bet: "b",
  complete: "r",
  raise: "r",
};
/** C always stays in at the least cost, and R always puts in more. @type {Record<string, string>} */
const STAND_INS = { c: "ki", r: "b" };
const DOUBLE_CLICK = 350;

/** The buttons under the table. */
export class ActionBar extends HTMLElement {
  #holding = h("p", { class: "holding" });
  #controls = h("div", { class: "controls" });
  /** @type {{ state: TableState, send: Send } | undefined} */
  #table;
  /** @type {{ wish: "fold" | "call", round: string, price: number } | undefined} */
  #ahead;
  /** @type {number | undefined} */
  #priceShown;
  #answered = "";
  #restingUntil = 0;

  connectedCallback() {
    this.role = "group";
    this.ariaLabel = "Your choices";
    this.tabIndex = -1;
    this.append(this.#holding, this.#controls);
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {TableState} state
   * @param {Send} send
   * @returns {void}
   */
  show(state, send) {
    this.#table = { state, send };
    this.#followWish(state);
    const { hand } = state;
    const open = this.#answered === state.turn ? [] : choices(state);
    const own = myHand(state);
    const waiting = hand?.to_act != null && own && !own.folded && !own.all_in && isLive(state);
    const other = betweenTurns(state, send);
    const holding = hand && !hand.over && hand.holding;
    const mayAsk = state.can_ask_hint && open.length > 1;
    paint(this.#holding, [holding, other.hint, mayAsk], () =>
      holding
        ? [h("small", {}, "You hold "), h("b", {}, capital(holding)), mayAsk && hintButton()]
        : [other.hint],
    );
    this.classList.toggle("your-turn", open.length > 0);
    if (open.length) {
      // A press meant for the price that was just shown must not pay a new one.
      const surprise = this.#priceShown !== undefined && this.#priceShown !== hand?.to_call;
      this.#priceShown = undefined;
      if (surprise) return this.#rest();
      const resting = Date.now() < this.#restingUntil;
      paint(this.#controls, [state.turn, open], () => this.#buttons(open));
      for (const each of this.#controls.children) each.toggleAttribute("disabled", resting);
    } else if (waiting && !me(state)?.leaving && !me(state)?.sitting_out) {
      const price = hand.to_act === own.seat ? 0 : hand.to_call;
      this.#priceShown = price;
      paint(this.#controls, [price, this.#ahead?.wish], () => this.#wishes(price));
    } else {
      this.#priceShown = undefined;
      paint(this.#controls, other.facts, other.build);
    }
  }

  #redraw() {
    if (this.#table) this.show(this.#table.state, this.#table.send);
  }

  /** @param {Choice[]} open */
  #buttons(open) {
    return open.map((choice, place) => {
      const key = KEYS[choice.kind] === KEYS[open[place - 1]?.kind] ? "d" : KEYS[choice.kind];
      /** @param {MouseEvent} event */
      const onclick = (event) => {
        if (event.detail < 2) this.#act(choice);
      };
      return h(
        "button",
        { type: "button", class: `act ${choice.kind}`, "aria-keyshortcuts": key, onclick },
        choice.label,
        choice.all_in && h("small", {}, " all-in"),
        h("kbd", { "aria-hidden": "true" }, key),
      );
    });
  }

  /** @param {number} price */
  #wishes(price) {
    /**
     * @param {"fold" | "call"} wish
     * @param {string} label
     */
    const box = (wish, label) => {
      const made = checkbox(label, this.#ahead?.wish === wish, (on) => {
        const hand = this.#table?.state.hand;
        this.#ahead =
          on && hand ? { wish, round: `${hand.number}.${hand.street}`, price } : undefined;
        this.#rest();
      });
      made.classList.add("ahead", wish);
      made.firstElementChild?.setAttribute("aria-keyshortcuts", wish[0]);
      return made;
    };
    return [
      box("fold", price ? "Fold in turn" : "Check/fold"),
      box("call", price ? `Call ${chips(price)} in turn` : "Check in turn"),
    ];
  }

  /** Carries out a choice made ahead, or drops it if things have changed. @param {TableState} state */
  #followWish(state) {
    const { hand } = state;
    const ahead = this.#ahead;
    if (!ahead) return;
    const sameRound = hand && ahead.round === `${hand.number}.${hand.street}`;
    if (!sameRound || (ahead.wish === "call" && ahead.price !== hand.to_call)) {
      this.#ahead = undefined;
    } else if (choices(state).length && this.#answered !== state.turn) {
      this.#ahead = undefined;
      const of = (/** @type {string} */ kind) => choices(state).find((each) => each.kind === kind);
      const choice = of("check") ?? of(ahead.wish);
      if (choice) this.#act(choice);
    }
  }

  /** @param {Choice} choice */
  async #act(choice) {
    if (!this.#table || this.#answered === this.#table.state.turn) return;
    const { turn } = this.#table.state;
    this.#answered = turn;
    const done = this.#table.send({ type: "act", action: choice.action, turn });
    this.#rest();
    if (!(await done)) {
      this.#answered = "";
      this.#redraw();
    }
  }

  /** The next turn can come within a double click, whose second half must not answer it. */
  #rest() {
    this.#restingUntil = Date.now() + DOUBLE_CLICK;
    setTimeout(() => this.#redraw(), DOUBLE_CLICK + 10);
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing =
      event.target instanceof Element && event.target.matches("input[type=text], select");
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (typing || modified || preference("keys-off") || document.querySelector("dialog")) return;
    const key = event.key.toLowerCase();
    if (!/^[a-z]$/.test(key)) return;
    for (const each of key + (STAND_INS[key] ?? "")) {
      const control = document.querySelector(`[aria-keyshortcuts="${each}"]`);
      if (control instanceof HTMLElement) {
        event.preventDefault();
        control.click();
        return;
      }
    }
  }
}

customElements.define("action-bar", ActionBar);
