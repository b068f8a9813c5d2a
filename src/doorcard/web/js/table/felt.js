/** @import { HandState, Scene } from "../protocol.d.ts" */
import { drawCard, markWild } from "../card.js";
import { button, h, paint } from "../dom.js";
import { openRules } from "../games/rules.js";
import { capital, chips, unbroken } from "../words.js";
import { centre, flyIn, pulse, slideChips } from "./motion.js";
import { TableSeat } from "./seat.js";
import { openShowdown } from "./showdown.js";
import { isTournament, me } from "./state.js";
import { awards } from "./story.js";

/** Which of the eight places, clockwise from the bottom, a table of each size uses. */
const SLOTS = [
  [0, 4],
  [0, 3, 5],
  [0, 2, 4, 6],
  [0, 1, 3, 5, 7],
  [0, 1, 3, 4, 5, 7],
  [0, 1, 2, 3, 5, 6, 7],
  [0, 1, 2, 3, 4, 5, 6, 7],
];
const DEALING_TIME = 600;
/** What the felt gives up, in this order, until it needs no scrolling. felt.css hides each. */
const DROPPABLE = ["spacing", "reasons", "hands", "awards", "labels"];

/**
 * What the middle of the table says: lines, each perhaps with a reason in smaller type.
 * @param {Scene} state
 * @param {string} waiting Why nothing is dealt, where the table's status does not say.
 * @returns {{ kind: string, text: string, why?: string }[]}
 */
function notice({ hand, status }, waiting) {
  const won = (hand?.over ? awards(hand) : []).map(({ won, why }) => ({
    kind: "award",
    text: won,
    why,
  }));
  const said = (/** @type {string} */ text) => ({ kind: "status", text });
  if (waiting) return [...won, said(waiting)];
  if (status === "ended") return [...won, said("The game has ended.")];
  if (status === "paused") return [...won, said("The game is paused.")];
  if (!hand) return status === "waiting" ? [said("Waiting to begin.")] : [];
  if (hand.over) return won;
  const change = hand.wild_change ? [{ kind: "wild", text: hand.wild_change }] : [];
  if (hand.to_act === null) return [...change, said("All-in: the rest of the cards are dealt.")];
  const opened = hand.seats.some((seat) => seat.bet);
  const reasons = hand.story
    .filter(({ kind, street }) => kind === "reason" && street === hand.street)
    .filter(({ text }) => !(opened && text.startsWith("Pair showing")));
  return [...change, ...reasons];
}

export class FeltTable extends HTMLElement {
  /** @type {TableSeat[]} */
  #seats = [];
  #pot = h("div", { class: "pot" });
  #community = h("div", { class: "community" });
  #wild = h("div", { class: "wild-now" });
  #notice = h("div", { class: "notice" });
  /** @type {Scene | undefined} */
  #state;
  #clockSkew = 0;

  connectedCallback() {
    const middle = h("div", { class: "middle" }, this.#pot, this.#community, this.#wild);
    this.append(h("div", { class: "cloth" }), middle, this.#notice);
    if (this.parentElement)
      new ResizeObserver(() => this.#fit()).observe(this.parentElement, { box: "border-box" });
    setInterval(() => this.#tick(), 100);
  }

  /**
   * @param {Scene} state
   * @param {(seat: number) => void} addBot
   */
  show(state, addBot, waiting = "") {
    const { hand } = state;
    const before = this.#state;
    this.#state = state;
    if (state !== before) this.#clockSkew = state.now - Date.now() / 1000;
    if (before?.hand && hand) this.#moveChips(before.hand, hand);
    this.#arrange(state);
    const dealt = this.#seats.flatMap((seat, number) => seat.show(state, number, addBot));
    this.#showMiddle(state);
    this.#showWild(hand, before?.hand);
    this.#showNotice(state, waiting);
    this.#tick();
    if (!before) return;
    const dealer = centre(this.#pot);
    dealt.sort((a, b) => Number(a.dataset.place) - Number(b.dataset.place));
    for (const [order, card] of dealt.entries()) {
      flyIn(card, dealer, order * Math.min(70, DEALING_TIME / dealt.length));
    }
  }

  /** Before another table is shown, whose hands have the same numbers. */
  clear() {
    for (const seat of this.#seats.splice(0)) seat.remove();
    this.#state = undefined;
  }

  /** @param {Scene} state */
  #arrange(state) {
    const count = state.seats;
    while (this.#seats.length > count) this.#seats.pop()?.remove();
    while (this.#seats.length < count) this.#seats.push(this.appendChild(new TableSeat()));
    this.dataset.seats = String(count);
    const bottom = me(state)?.seat ?? ((isTournament(state) && state.hand?.your_seat) || 0);
    this.#seats.forEach((seat, number) => {
      seat.dataset.slot = String(SLOTS[count - 2][(number - bottom + count) % count]);
    });
  }

  /** @param {Scene} state */
  #showMiddle(state) {
    const { hand } = state;
    const pots = hand && hand.pots.length > 1 ? hand.pots.map(chips) : [];
    const pile = Math.min(6, Math.ceil((hand?.pot ?? 0) / (2 * (hand?.stakes.big_bet ?? 1))));
    const bets = hand?.seats.reduce((sum, seat) => sum + seat.bet, 0);
    const parts = `Main ${pots[0]} · Side\u00a0${pots.slice(1).join(" + ")}${bets ? ` · Bets\u00a0${chips(bets)}` : ""}`;
    paint(this.#pot, [hand?.pot, parts, pile], () => [
      h("div", { class: "pile" }, ...Array.from({ length: pile }, () => h("i", { class: "chip" }))),
      hand && h("b", {}, h("small", {}, "Pot "), chips(hand.pot)),
      pots.length > 0 && h("small", {}, parts),
    ]);
    this.#pot.classList.toggle("won", !!hand?.over);
    const shared = hand?.community;
    const plays = hand?.seats.some((seat) => seat.winning_cards.includes(shared ?? ""));
    paint(this.#community, shared ?? "", () =>
      shared ? [drawCard(shared), h("small", {}, "Shared")] : [],
    );
    const card = this.#community.firstElementChild;
    if (card instanceof HTMLElement) {
      card.classList.toggle("lifted", !!plays);
      // It may be wild for some players only. A spectator knows what is wild for all of them.
      const own = hand?.seats.find((seat) => seat.seat === hand.your_seat);
      const seats = own ? [own] : (hand?.seats ?? []);
      markWild(
        card,
        seats.every((seat) => seat.wild.includes(shared?.[0] ?? "")) ? (shared?.[0] ?? "") : "",
      );
    }
  }

  /**
   * @param {HandState | null} hand
   * @param {HandState | null} [before]
   */
  #showWild(hand, before) {
    const changed = paint(this.#wild, [hand?.wild, hand?.rules_page], () => {
      if (!hand?.wild) return [];
      const plaque = button(`Wild: ${hand.wild}`, () => openRules(hand.rules_page, hand.title));
      return [Object.assign(plaque, { title: "Show the rules" })];
    });
    if (changed && hand && before?.number === hand.number) pulse(this.#wild);
  }

  /**
   * @param {Scene} state
   * @param {string} waiting
   */
  #showNotice(state, waiting) {
    const { hand } = state;
    const lines = notice(state, waiting);
    const isShowdown = !!hand?.over && hand.seats.some((seat) => seat.shows);
    const explain = () => this.#state?.hand && openShowdown(this.#state.hand);
    const changed = paint(this.#notice, [lines, isShowdown], () => [
      ...lines.map(({ kind, text, why }) =>
        h(
          "p",
          { class: kind },
          ...unbroken(text),
          why && h("small", {}, ...unbroken(capital(why))),
        ),
      ),
      isShowdown && button("Who won, and why", explain, "explain"),
    ]);
    this.#notice.classList.toggle("settled", !!hand?.over);
    this.#fit();
    if (changed && hand?.over) this.#notice.scrollIntoView({ block: "nearest" });
  }

  #fit() {
    const stage = this.parentElement;
    this.className = "";
    for (const part of DROPPABLE) {
      if (!stage || stage.scrollHeight <= stage.clientHeight) return;
      this.classList.add(`no-${part}`);
    }
  }

  /**
   * Called while the seats still show the earlier state.
   * @param {HandState} before
   * @param {HandState} after
   */
  #moveChips(before, after) {
    if (before.number !== after.number || after.story.length < before.story.length || before.over)
      return;
    const pot = centre(this.#pot);
    const roundEnded = after.street !== before.street || after.to_act === null;
    after.seats.forEach((now, number) => {
      const seat = this.#seats[now.seat];
      const { bet } = before.seats[number];
      if (!seat) return;
      const closedTheRound = roundEnded && before.to_act === now.seat && after.pot > before.pot;
      if (closedTheRound) slideChips(centre(seat.plate), pot, 3);
      else if (roundEnded && bet) slideChips(centre(seat.bet), pot, 3);
      else if (now.bet > bet) slideChips(centre(seat.plate), centre(seat.bet), 2);
      if (now.won) slideChips(pot, centre(seat.plate), 10, 700);
    });
  }

  #tick() {
    const now = Date.now() / 1000 + this.#clockSkew;
    for (const seat of this.#seats) seat.tick(this.#state?.clock ?? null, now);
  }
}

customElements.define("felt-table", FeltTable);
