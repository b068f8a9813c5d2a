/** @import { PlayerState, SeatInHand, Scene } from "../protocol.d.ts" */
import { drawCard, markWild, turnCard } from "../card.js";
import { button, h, paint } from "../dom.js";
import { capital, chips, percent, seatHue, unbroken } from "../words.js";
import { flip } from "./motion.js";
import { isHost, isLive, isTournament, kindOfBot } from "./state.js";

const LOW_CLOCK_SECONDS = 8;

/**
 * @param {PlayerState | undefined} player
 * @param {SeatInHand | undefined} dealt
 * @param {Scene} state
 * @returns {[string, string]} The words on a seat's plate, and their style.
 */
function status(player, dealt, state) {
  const { hand } = state;
  const over = hand?.over;
  const past = !dealt?.folded && (over || dealt?.last_action_street !== hand?.street);
  if (dealt?.won) return [`Wins ${chips(dealt.won)}`, "wins"];
  if (isTournament(state) && over && !player?.stack) return [dealt?.all_in ? "Out" : "", ""];
  if (!player || player.leaving) return ["Left", ""];
  if (dealt?.all_in && !over) return ["All-in", "raise"];
  if (player.sitting_out && (!dealt || dealt.folded || over)) return ["Sitting out", ""];
  if (!player.present && (past || dealt?.folded)) return ["Away", ""];
  if (player.stack === 0 && (!dealt || over)) return ["No chips", ""];
  const action = dealt?.last_action ?? "";
  return [capital(action), past ? `${action} past` : action];
}

/** One place at the table: its cards, its plate, and the bet in front of it. */
export class TableSeat extends HTMLElement {
  cards = h("section", { class: "cards" });
  plate = h("div", { class: "plate" });
  bet = h("div", { class: "bet" });
  #avatar = h("span", { class: "avatar", "aria-hidden": "true" });
  #who = h("div", { class: "who" });
  #shows = h("p", { class: "shows" });
  #empty = h("div", { class: "empty" });
  #initial = "";
  #handNumber = 0;

  connectedCallback() {
    this.plate.replaceChildren(this.#avatar, this.#who);
    const parts = [this.plate, this.cards, this.#shows, this.bet, this.#empty];
    this.replaceChildren(h("div", { class: "block" }, ...parts));
  }

  /**
   * @param {Scene} state
   * @param {number} seat
   * @param {(seat: number) => void} addBot
   * @returns {HTMLElement[]} The cards that have just been dealt.
   */
  show(state, seat, addBot) {
    const { hand } = state;
    const player = state.players.find((each) => each.seat === seat);
    // Someone who takes a seat does not take over the cards that were played from it.
    const dealt = hand?.seats.find((s) => s.seat === seat && (!player || s.player === player.id));
    const isYou = (player?.id ?? dealt?.player) === state.you;
    // A tournament moves players and knocks them out while their last hand is still on the table.
    const isStillShown = isTournament(state) && (isYou || dealt?.shows);
    const name = player?.name ?? (dealt && (dealt.won || isStillShown) ? dealt.name : "");
    const flags = {
      you: isYou && this.dataset.slot === "0",
      vacant: !name,
      folded: !!hand && (dealt ? dealt.folded : true),
      acting: hand?.to_act === seat && isLive(state),
      winner: !!dealt?.won,
      away: !!player && !player.present,
    };
    for (const [flag, on] of Object.entries(flags)) this.classList.toggle(flag, on);

    const [said, style] = status(player, dealt, state);
    const badge = player?.bot ? "bot" : player?.id === state.host ? "host" : "";
    const title = player && kindOfBot(player);
    paint(this.#who, [name, badge, player?.stack, said, style], () => [
      h("b", {}, h("bdi", {}, name), badge && h("small", { title }, badge)),
      h(
        "span",
        {},
        h(
          "span",
          { class: "stack" },
          player?.stack != null && chips(player.stack),
          h("span", { class: "unseen" }, " chips"),
        ),
        h("span", { class: `said ${style}` }, said),
      ),
    ]);
    this.#initial = [...name][0]?.toUpperCase() ?? "";
    this.style.setProperty("--hue", String(seatHue(seat)));
    const share = state.chances?.shares[state.chances.seats.indexOf(seat)];
    const chance =
      share === undefined ? "" : `${state.chances?.exact ? "" : "≈ "}${percent(share)}`;
    const shows = name ? chance || capital(dealt?.shows ?? "") : "";
    paint(this.#shows, shows, () => unbroken(shows));
    this.#shows.classList.toggle("chance", !!chance);
    paint(this.bet, dealt?.bet ?? 0, () =>
      dealt?.bet
        ? [
            h("i", { class: "chip" }),
            h("span", { class: "unseen" }, "Bet "),
            h("b", {}, chips(dealt.bet)),
          ]
        : [],
    );
    paint(this.#empty, [!name, isHost(state)], () => {
      if (name) return [];
      return [isHost(state) ? button("Add a bot", () => addBot(seat)) : h("span", {}, "Open seat")];
    });
    this.cards.setAttribute("aria-label", isYou ? "Your cards" : `Seat ${seat + 1}: ${name}`);
    const visible = name && dealt && (isYou || !dealt.folded) ? dealt : undefined;
    return this.#showCards(visible, hand?.number ?? 0, !!hand?.over);
  }

  /**
   * @param {SeatInHand | undefined} dealt
   * @param {number} handNumber
   * @param {boolean} over
   */
  #showCards(dealt, handNumber, over) {
    if (!dealt || handNumber !== this.#handNumber) this.cards.replaceChildren();
    this.#handNumber = handNumber;
    // The replayer also steps backwards.
    while (this.cards.children.length > (dealt?.cards.length ?? 0)) this.cards.lastChild?.remove();
    this.cards.hidden = !dealt;
    this.classList.toggle("turned-up", !!dealt?.cards[0]);
    /** @type {HTMLElement[]} */
    const fresh = [];
    dealt?.cards.forEach((card, place) => {
      let element = /** @type {HTMLElement | undefined} */ (this.cards.children[place]);
      if (!element) {
        element = this.cards.appendChild(drawCard(card));
        element.classList.add(dealt.face_up[place] ? "up" : "down");
        element.dataset.place = String(place);
        fresh.push(element);
      } else if (element.dataset.card !== (card ?? "")) {
        turnCard(element, card);
        flip(element);
      }
      const plays = dealt.winning_cards.includes(card ?? "");
      element.classList.toggle("lifted", plays);
      element.classList.toggle("idle", over && !!dealt.shows && !plays);
      element.classList.toggle("private", !dealt.face_up[place] && !!card && !dealt.shows);
      markWild(element, dealt.wild, dealt.stands_for);
      if (!dealt.face_up[place] && card) {
        element.title = ["Down card", element.title].filter(Boolean).join(". ");
      }
    });
    this.#arrangeCards(dealt?.face_up ?? []);
    return fresh;
  }

  /**
   * The style sheets draw the up cards together, with the hole cards before them and any later down
   * cards after. The elements stay in dealing order, for screen readers.
   * @param {boolean[]} faceUp
   */
  #arrangeCards(faceUp) {
    const hole = faceUp.indexOf(true);
    const downs = this.cards.querySelectorAll(/** @type {"span"} */ (".down"));
    downs.forEach((card, nth) => {
      card.classList.toggle("late", nth >= hole);
      card.classList.toggle("beside-board", nth === hole - 1 || nth === hole);
      card.style.setProperty("--nth", String(nth));
    });
    this.style.setProperty("--downs", String(downs.length));
    this.style.setProperty("--ups", String(faceUp.length - downs.length));
  }

  /**
   * @param {Scene["clock"]} clock
   * @param {number} now
   */
  tick(clock, now) {
    if (!clock || !this.classList.contains("acting")) {
      delete this.#avatar.dataset.clock;
      this.#showInAvatar(this.#initial);
      return;
    }
    const inBank = now > clock.bank_starts;
    const [from, to] = inBank ? [clock.bank_starts, clock.ends] : [clock.starts, clock.bank_starts];
    const left = Math.max(0, to - now);
    this.#avatar.dataset.clock = inBank ? "bank" : left < LOW_CLOCK_SECONDS ? "low" : "running";
    this.#avatar.style.setProperty("--left", String(left / (to - from || 1)));
    this.#showInAvatar(String(Math.ceil(left)));
  }

  /** Writing the same text again would lay the table out again. @param {string} text */
  #showInAvatar(text) {
    if (this.#avatar.textContent !== text) this.#avatar.textContent = text;
  }
}

customElements.define("table-seat", TableSeat);
