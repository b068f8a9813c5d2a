/** @import { Choice, HandState, TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { checkbox, h, paint } from "../dom.js";
import { capital, chips, unbroken } from "../words.js";
import { betweenTurns } from "./between-turns.js";
import { hintButton } from "./hint.js";
import { countdown } from "./picking.js";
import { PressGuard } from "./press-guard.js";
import { listenForShortcuts } from "./shortcuts.js";
import { choices, isLive, isMyPick, me, myHand } from "./state.js";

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

/** @param {HandState} hand */
function bettingRound(hand) {
  return `${hand.number}.${hand.street}`;
}

/** The buttons under the table. */
export class ActionBar extends HTMLElement {
  #holding = h("p", { class: "holding" });
  #controls = h("div", { class: "controls" });
  /** @type {{ state: TableState, send: Send } | undefined} */
  #table;
  /** A move chosen before the turn comes.
   * @type {{ move: "fold" | "call", round: string, price: number } | undefined} */
  #advance;
  /** The turn for which a move has been sent. */
  #answered = "";
  #guard = new PressGuard(this);

  connectedCallback() {
    this.role = "group";
    this.ariaLabel = "Your choices";
    this.tabIndex = -1;
    this.append(this.#holding, this.#controls);
    listenForShortcuts(this, this.#guard);
  }

  /**
   * @param {TableState} state
   * @param {Send} send
   * @returns {void}
   */
  show(state, send) {
    this.#table = { state, send };
    this.#playAdvanceMove(state);
    const { hand } = state;
    const open = this.#answered === state.turn ? [] : choices(state);
    const own = myHand(state);
    const waiting = hand?.to_act != null && own && !own.folded && !own.all_in && isLive(state);
    const other = betweenTurns(state, send);
    const holding = hand && !hand.over && hand.holding;
    const mayAsk = state.can_ask_hint && open.length > 1;
    paint(this.#holding, [holding, other.hint, mayAsk, !!state.picking?.clock], () =>
      holding
        ? [
            h("small", {}, "You hold "),
            h("b", {}, ...unbroken(capital(holding))),
            mayAsk && hintButton(),
          ]
        : [other.hint, state.picking?.clock && " ", state.picking?.clock && countdown()],
    );
    this.classList.toggle("your-turn", open.length > 0 || isMyPick(state));
    if (open.length) {
      paint(this.#controls, [state.turn, open], () => this.#buttons(open));
      this.#guard.watch(state.turn);
    } else if (waiting && !me(state)?.leaving && !me(state)?.sitting_out) {
      const price = hand.to_act === own.seat ? 0 : hand.to_call;
      paint(this.#controls, [price, this.#advance?.move], () => this.#advanceBoxes(price));
      this.#guard.watch(`${bettingRound(hand)} ${price}`);
    } else {
      paint(this.#controls, other.facts, other.build);
      this.#guard.watch("");
    }
  }

  /** Before another table is shown, whose turns have the same names. */
  clear() {
    [this.#answered, this.#advance] = ["", undefined];
  }

  #redraw() {
    if (this.#table) this.show(this.#table.state, this.#table.send);
  }

  /** @param {Choice[]} open */
  #buttons(open) {
    return open.map((choice, place) => {
      const key = KEYS[choice.kind] === KEYS[open[place - 1]?.kind] ? "d" : KEYS[choice.kind];
      const onclick = () => this.#act(choice);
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
  #advanceBoxes(price) {
    /**
     * @param {"fold" | "call"} move
     * @param {string} label
     */
    const box = (move, label) => {
      const made = checkbox(label, this.#advance?.move === move, (on) => {
        const hand = this.#table?.state.hand;
        this.#advance = on && hand ? { move, round: bettingRound(hand), price } : undefined;
        this.#redraw();
      });
      made.classList.add("ahead", move);
      made.firstElementChild?.setAttribute("aria-keyshortcuts", move[0]);
      return made;
    };
    return [
      box("fold", price ? "Fold in turn" : "Check/fold"),
      box("call", price ? `Call ${chips(price)} in turn` : "Check in turn"),
    ];
  }

  /** Carries out a choice made ahead, or drops it if things have changed. @param {TableState} state */
  #playAdvanceMove(state) {
    const { hand } = state;
    const advance = this.#advance;
    if (!advance) return;
    const sameRound = hand && advance.round === bettingRound(hand);
    if (!sameRound || (advance.move === "call" && advance.price !== hand.to_call)) {
      this.#advance = undefined;
    } else if (choices(state).length && this.#answered !== state.turn) {
      this.#advance = undefined;
      const of = (/** @type {string} */ kind) => choices(state).find((each) => each.kind === kind);
      const choice = of("check") ?? of(advance.move);
      if (choice) this.#act(choice);
    }
  }

  /** @param {Choice} choice */
  async #act(choice) {
    if (!this.#table || this.#answered === this.#table.state.turn) return;
    const { turn } = this.#table.state;
    this.#answered = turn;
    const done = this.#table.send({ type: "act", action: choice.action, turn });
    this.#redraw();
    if (!(await done)) {
      this.#answered = "";
      this.#redraw();
    }
  }
}

customElements.define("action-bar", ActionBar);
