/** @import { Command, PlayerState, TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { button, checkbox, confirmFirst, h, openDialog, paint, toast } from "../dom.js";
import { nameForm } from "../name-form.js";
import { prefer, preference } from "../preferences.js";
import { settingsForm } from "../settings/form.js";
import { hostButtons } from "../tournament/hosting.js";
import { capital, chips } from "../words.js";
import { openHandover } from "./links.js";
import { openPastHands } from "./past-hands.js";
import { hasFreeSeat, isBuiltInBot, isHost, kindOfBot, me } from "./state.js";
import { tableId } from "./table-id.js";
import { askTournament, openOverview, tournament } from "./tournament.js";
import { openWaitingList } from "./waiting-list.js";

/** @type {Record<string, string>} */
const BOTS = {
  novice: "Plays too many hands and calls too much.",
  regular: "Plays by the book, and bluffs now and then.",
  expert:
    "Reads your hand from how you bet, and mixes its play. It knows stud, eight-or-better and razz, and plays other games as a regular.",
};
const KEYS =
  "F fold, K check, C call, I bring in, B bet, R raise, D double bet, H hint, S show, P pick the game, N skip or next hand.";

/** Your own choices and, for the host, the table's. It follows the table while it is open. */
export class Menu {
  /** @type {HTMLElement | undefined} */
  #body;
  /** @type {TableState | undefined} */
  #state;
  #outage = "";
  /** Counts the times that a box had to be put back to what the table says. */
  #resets = 0;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {TableState} state */
  open(state) {
    this.#body = openDialog("Menu").body;
    this.show(state);
  }

  /** @param {string} reason Empty while the page is connected. */
  showOutage(reason) {
    if (reason === this.#outage) return;
    this.#outage = reason;
    this.#resetBoxes();
  }

  /** @param {TableState} state */
  show(state) {
    this.#state = state;
    if (!this.#body?.isConnected) return;
    const seats = state.players.map((p) => [
      p.id,
      p.name,
      p.seat,
      p.present,
      p.leaving,
      p.sitting_out,
      p.barred,
    ]);
    const facts = [seats, state.host, state.status, state.locked, state.settings, state.top_up];
    const inTournament = tournament && [tournament.status, tournament.host, tournament.entry_open];
    paint(this.#body, [facts, state.waiting.length, this.#resets, inTournament], () => [
      this.#outage && h("p", { role: "status" }, this.#outage),
      ...(isHost(state) ? this.#hosting(state) : []),
      ...this.#tournament(),
      ...this.#own(state),
      h("h3", {}, "This device"),
      checkbox("Sound", !preference("muted"), (on) => prefer("muted", !on)),
      checkbox("Four-colour deck", !!preference("four-colour"), (on) => prefer("four-colour", on)),
      checkbox("Keys for actions", !preference("keys-off"), (on) => prefer("keys-off", !on)),
      h("p", { class: "small" }, KEYS),
      !state.tournament &&
        h(
          "p",
          {},
          h("a", { href: `/t/${tableId}/summary`, target: "_blank" }, "This table so far"),
        ),
      h("p", {}, h("a", { href: "/stats", target: "_blank" }, "Your game over time")),
      h("p", {}, h("a", { href: "/rules", target: "_blank" }, "How to play")),
    ]);
  }

  #resetBoxes() {
    this.#resets++;
    if (this.#state) this.show(this.#state);
  }

  /**
   * A box for something that the table decides. A tick stands only while it is on its way there.
   * @param {string} label
   * @param {boolean} checked
   * @param {(checked: boolean) => Command} command
   */
  #tableBox(label, checked, command) {
    return checkbox(label, checked, async (on) => {
      const sent = this.send(command(on));
      if (this.#outage || !(await sent)) this.#resetBoxes();
    });
  }

  #tournament() {
    const now = tournament;
    if (!now) return [];
    const hosting = hostButtons(() => tournament ?? now, askTournament);
    return [
      h("h3", {}, "Tournament"),
      h(
        "div",
        { class: "buttons" },
        button("Standings", () => openOverview()),
        ...hosting,
      ),
    ];
  }

  /** @param {TableState} state */
  #own(state) {
    const own = state.status === "ended" ? undefined : me(state);
    const isCashPlayer = own && !state.tournament;
    const sitOut = state.tournament ? "Sit out, and be anted off" : "Sit out from the next hand";
    const leave = () =>
      confirmFirst(
        "Leave the table?",
        "A hand that you are in is checked or folded for you.",
        "Leave",
        () => this.send({ type: "leave" }),
      );
    const rename = () => {
      const form = nameForm("Save", own?.name ?? "", (name) =>
        this.#sendAndClose({ type: "rename", name }),
      );
      openDialog("Change name", form);
    };
    return [
      h("h3", {}, "You"),
      own &&
        this.#tableBox(sitOut, own.sitting_out, (out) => ({
          type: "sit_out",
          out,
        })),
      h(
        "div",
        { class: "buttons" },
        isCashPlayer &&
          state.top_up > 0 &&
          button(`Top up by ${chips(state.top_up)}`, () => this.send({ type: "buy_in" })),
        button("Earlier hands", () => openPastHands(state.settings.rules === "home")),
        state.waiting.length > 0 &&
          button(`Waiting list (${state.waiting.length})`, () =>
            openWaitingList(this.#state ?? state, this.send),
          ),
        isCashPlayer && button("Change name", rename),
        button("Continue on another device", openHandover),
        isCashPlayer && button("Leave table", leave),
      ),
    ];
  }

  /** @param {TableState} state */
  #hosting(state) {
    const end = () =>
      confirmFirst(
        "End the game?",
        "Any hand is played out on a clock, and then the ledger is final.",
        "End game",
        () => this.send({ type: "run", step: "end" }),
      );
    const configure = () => {
      const form = settingsForm(state.settings, state.own_games, "Save", async (read, submit) => {
        submit.disabled = true;
        try {
          await this.#sendAndClose({ type: "configure", settings: read() });
        } catch (error) {
          toast(error);
        }
        submit.disabled = false;
      });
      openDialog(
        "Game and stakes",
        h("p", {}, "The game and the stakes change with the next hand."),
        form,
      );
    };
    const others = state.players.filter((p) => p.id !== state.you && (p.seat !== null || p.barred));
    return [
      h("h3", {}, "Host"),
      h(
        "div",
        { class: "buttons" },
        state.status === "playing" &&
          button("Pause", () => this.#sendAndClose({ type: "run", step: "pause" })),
        state.status === "paused" &&
          button("Resume", () => this.#sendAndClose({ type: "run", step: "start" })),
        button("Game and stakes", configure),
        hasFreeSeat(state) && button("Add a bot", () => this.chooseBot(state, null)),
        state.status !== "ending" && button("End game", end),
      ),
      this.#tableBox("Lock the table to newcomers", state.locked, (locked) => ({
        type: "lock",
        locked,
      })),
      h("ul", { class: "players" }, ...others.map((player) => this.#playerRow(player))),
    ];
  }

  /** @param {PlayerState} player */
  #playerRow(player) {
    const remove = () => this.send({ type: "remove", player: player.id });
    const ask = () =>
      confirmFirst(
        `Remove ${player.name}?`,
        "They can watch, but not sit or chat until you let them back.",
        "Remove",
        remove,
      );
    const control = button("Remove", isBuiltInBot(player) ? remove : ask);
    control.setAttribute("aria-label", `Remove ${player.name}`);
    control.dataset.key = player.id;
    const note = [kindOfBot(player), !player.present && "away"].filter(Boolean).join(", ");
    const name = h("span", {}, h("bdi", {}, player.name), " ", h("small", {}, note));
    if (player.leaving) return h("li", {}, name, h("small", {}, "leaves after this hand"));
    if (player.barred)
      return h(
        "li",
        {},
        name,
        button("Let back", () => this.send({ type: "readmit", player: player.id })),
      );
    const bench =
      !player.present &&
      !player.sitting_out &&
      button("Sit out", () => this.send({ type: "bench", player: player.id }));
    const promote = player.present && !player.bot && this.#makeHostButton(player);
    return h("li", {}, name, h("span", { class: "buttons" }, bench, promote, control));
  }

  /** @param {PlayerState} player */
  #makeHostButton({ id, name }) {
    const control = button("Make host", () =>
      confirmFirst(
        `Make ${name} the host?`,
        "They will run the table, and only they can give the role back.",
        "Make host",
        () => this.send({ type: "pass_host", player: id }),
      ),
    );
    control.setAttribute("aria-label", `Make host: ${name}`);
    control.dataset.key = `host ${id}`;
    return control;
  }

  /**
   * @param {TableState} state
   * @param {number | null} seat
   */
  chooseBot(state, seat) {
    const rows = state.bots.map((bot) =>
      h(
        "li",
        {},
        BOTS[bot],
        button(capital(bot), () => this.#sendAndClose({ type: "add_bot", bot, seat })),
      ),
    );
    openDialog("Add a bot", h("ul", { class: "players" }, ...rows));
  }

  /** Sends a command, and closes the dialog if it is carried out. @param {Command} command */
  async #sendAndClose(command) {
    const dialog = document.querySelector("dialog");
    const done = await this.send(command);
    if (done) dialog?.close();
    return done;
  }
}
