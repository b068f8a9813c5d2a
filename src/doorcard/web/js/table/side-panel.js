/** @import { Said, TableState } from "../protocol.d.ts" */
/** @import { Send } from "./state.js" */
import { find, h, isTextField, openDialog, paint } from "../dom.js";
import { nameForm } from "../name-form.js";
import { preference } from "../preferences.js";
import { standings } from "../tournament/lists.js";
import { ledger, ledgerFacts } from "./ledger.js";
import { seenCards, seenGrid } from "./seen-cards.js";
import { story } from "./story.js";
import { tournament } from "./tournament.js";

/** @typedef {"Hand" | "Chat" | "Ledger"} Tab */

/** The cards seen, the hand's log, the chat, and the ledger or standings. On a phone it is a sheet. */
export class SidePanel extends HTMLElement {
  #seen = h("section", { class: "seen" });
  #lines = h("div", { class: "scroll", role: "log", "aria-label": "Messages", tabindex: 0 });
  #message = h("input", {
    type: "text",
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: 300,
    autocomplete: "off",
    required: true,
  });
  #panes = {
    Hand: h("div", {
      class: "scroll story",
      role: "group",
      "aria-label": "This hand",
      tabindex: 0,
    }),
    Chat: h("div", { class: "talk" }),
    Ledger: h("div", { class: "scroll", role: "group", "aria-label": "Ledger", tabindex: 0 }),
  };
  #tabs = h("div", { class: "tabs" });
  /** @type {{ state: TableState, send: Send } | undefined} */
  #table;

  connectedCallback() {
    for (const tab of /** @type {Tab[]} */ (Object.keys(this.#panes))) {
      this.#tabs.append(h("button", { type: "button", onclick: () => this.#select(tab) }, tab));
    }
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#say();
    };
    const form = h("form", { onsubmit }, this.#message, h("button", {}, "Send"));
    this.#panes.Chat.append(this.#lines, form);
    addEventListener("keydown", (event) => this.#typeIntoChat(event), true);
    this.append(this.#seen, this.#tabs, ...Object.values(this.#panes));
    this.#select("Hand");
    find("#show-seen").addEventListener("click", () => this.#toggleSheet("Hand"));
    find("#show-chat").addEventListener("click", () => this.#toggleSheet("Chat"));
    find(".stage").addEventListener("click", () => this.#showSheet(false));
  }

  /**
   * @param {TableState} state
   * @param {Send} send
   */
  show(state, send) {
    this.#table = { state, send };
    const { hand } = state;
    if (state.tournament)
      this.#tabs.children[2].textContent = this.#panes.Ledger.ariaLabel = "Players";
    this.#seen.hidden = !state.settings.seen_cards;
    const seen = seenCards(hand);
    paint(this.#seen, seen, () => seenGrid(seen));
    const log = this.#panes.Hand;
    const waiting = h("p", {}, "Each move will be listed here.");
    if (paint(log, hand?.story ?? [], () => (hand ? story(hand) : [waiting]))) {
      log.scrollTop = log.scrollHeight;
    }
    this.#showLedger();
  }

  /** Only while it is chosen, since the payments come from the server. */
  #showLedger() {
    const state = this.#table?.state;
    if (!state || this.#panes.Ledger.hidden) return;
    const pane = this.#panes.Ledger;
    if (!state.tournament) paint(pane, ledgerFacts(state), () => [ledger(state)]);
    else paint(pane, [tournament?.entrants], () => [tournament && standings(tournament)]);
  }

  /**
   * @param {Said[]} lines
   * @param {boolean} isNew
   */
  showChat(lines, isNew) {
    // Only what is new is added, so that a screen reader does not read it all again.
    const keys = lines.map((line) => JSON.stringify(line));
    const shown = [...this.#lines.children].map((line) => line.getAttribute("data-line"));
    let overlap = Math.min(shown.length, keys.length);
    while (overlap && shown.slice(-overlap).some((key, place) => key !== keys[place])) overlap--;
    while (this.#lines.children.length > overlap) this.#lines.firstElementChild?.remove();
    lines.slice(overlap).forEach(({ name, text }, place) => {
      const said = [h("b", {}, h("bdi", {}, name)), " ", h("bdi", {}, text)];
      this.#lines.append(h("p", { "data-line": keys[overlap + place] }, ...said));
    });
    this.#lines.scrollTop = this.#lines.scrollHeight;
    if (isNew && !this.#lines.offsetParent) this.#markUnread(true);
  }

  async #say() {
    if (!this.#table) return;
    const { state, send } = this.#table;
    const text = this.#message.value;
    /** @param {string} name */
    const say = async (name) => {
      this.#message.value = "";
      const said = await send({ type: "say", text, name });
      if (said) document.querySelector("dialog")?.close();
      else this.#message.value ||= text;
      return said;
    };
    const known = preference("name") || state.players.some((player) => player.id === state.you);
    if (known) await say(preference("name"));
    else openDialog("Who is talking?", nameForm("Send", "", say));
  }

  /** @param {Tab} chosen */
  #select(chosen) {
    Object.entries(this.#panes).forEach(([tab, pane], place) => {
      pane.hidden = tab !== chosen;
      this.#tabs.children[place].setAttribute("aria-pressed", String(tab === chosen));
    });
    for (const list of [this.#lines, this.#panes.Hand]) list.scrollTop = list.scrollHeight;
    this.#showLedger();
    if (chosen !== "Chat") return;
    this.#markUnread(false);
    // On a touch screen, the focus would raise a keyboard over the messages.
    if (matchMedia("(hover: hover)").matches) this.#message.focus();
  }

  /** While the chat is in view, letters go to it and never to the shortcuts. @param {KeyboardEvent} event */
  #typeIntoChat(event) {
    if (!this.#lines.offsetParent || document.querySelector("dialog")) return;
    if (event.key === "Escape") {
      this.#select("Hand");
      this.#showSheet(false);
      find("action-bar").focus();
    } else if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      if (!isTextField(event.target)) this.#message.focus();
    }
  }

  /** @param {Tab} tab */
  #toggleSheet(tab) {
    const open = !this.classList.contains("open") || !!this.#panes[tab].hidden;
    this.#showSheet(open);
    if (open) this.#select(tab);
  }

  /** @param {boolean} open */
  #showSheet(open) {
    if (!open && this.classList.contains("open")) this.#select("Hand");
    this.classList.toggle("open", open);
    for (const id of ["#show-seen", "#show-chat"])
      find(id).setAttribute("aria-expanded", String(open));
  }

  /** @param {boolean} unread */
  #markUnread(unread) {
    for (const each of [this.#tabs.children[1], find("#show-chat")])
      each.classList.toggle("unread", unread);
  }
}

customElements.define("side-panel", SidePanel);
