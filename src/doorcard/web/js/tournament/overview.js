// The whole of a tournament: the lobby's page, and a dialog at its tables.

/** @import { TournamentState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Ask } from "./follow.js" */
import { dateAndTime } from "../dates.js";
import { button, h, paint } from "../dom.js";
import { nameOf } from "../game-list.js";
import { rulesButton } from "../games/rules.js";
import { PressGuard } from "../table/press-guard.js";
import { isBuiltInBot, listedGame } from "../table/state.js";
import { chips } from "../words.js";
import { countdown, levelClock } from "./countdown.js";
import { entryControls, exportOwnHands, registrationForm } from "./entering.js";
import { entryRequests, hostButtons, inviteToTournament } from "./hosting.js";
import { entryList, prizeList, standings, tableList } from "./lists.js";
import { scheduleTable } from "./schedule.js";
import {
  averageStack,
  isOver,
  isRunning,
  outcome,
  ownEntry,
  remaining,
  stoppage,
  winner,
} from "./standing.js";
import { counted, duration, limits, stakesInWords } from "./words.js";

const PANES = /** @type {const} */ (["Players", "Tables", "Prizes", "Schedule"]);
const DAY = 86_400;

/** @typedef {(typeof PANES)[number]} Pane */

export class Overview {
  #board = h("section", { class: "board", "aria-label": "Clock" });
  #requests = h("div", { class: "requests", "aria-live": "polite" });
  #entry = h("div", { class: "entry" });
  #buttons = h("div", { class: "buttons" });
  #about = h("p", { class: "small about" });
  #tabs = h("div", { class: "tabs" });
  #panes = Object.fromEntries(PANES.map((pane) => [pane, h("section", { "data-pane": pane })]));
  #guard = new PressGuard(this.#requests);
  /** @type {Pane} */
  #chosen = "Players";
  /** @type {TournamentState} */
  #state;
  #form;
  element = h(
    "div",
    { class: "overview", tabindex: -1 },
    h(
      "div",
      { class: "top" },
      this.#board,
      this.#requests,
      this.#entry,
      this.#buttons,
      this.#about,
    ),
    this.#tabs,
    h("div", { class: "panes" }, ...Object.values(this.#panes)),
  );

  /**
   * @param {TournamentState} state
   * @param {Ask} ask
   * @param {(tableId: string) => void} watch
   * @param {string} shown The id of the table that is on the screen, if any.
   */
  constructor(state, ask, watch, shown = "") {
    this.#state = state;
    this.ask = ask;
    this.watch = watch;
    this.shown = shown;
    this.#form = registrationForm(() => this.#state, ask);
    this.show(state);
  }

  /** @param {TournamentState} state */
  show(state) {
    this.#state = state;
    const { ask } = this;
    this.#redraw(this.#board, board(state));
    this.#redraw(this.#about, about(state));
    const names = state.entrants.map(({ id, name, present }) => [id, name, present]);
    paint(this.#requests, state.claims, () => entryRequests(state, ask));
    this.#guard.watch(JSON.stringify(state.claims));
    const entry = [state.status, state.entry_open, state.can_re_enter, ownEntry(state)?.name];
    const lost = ownEntry(state) ? [] : names.filter(([, , present]) => !present);
    paint(this.#entry, [entry, lost, state.claims], () => entryControls(state, ask, this.#form));
    this.#redraw(this.#buttons, [
      !isOver(state) && !this.shown && button("Invite", () => inviteToTournament(this.#state)),
      ...hostButtons(() => this.#state, ask),
      state.level > 0 &&
        ownEntry(state) &&
        outcome(state) &&
        button("Export my hands", () => exportOwnHands(state)),
    ]);
    this.#showPanes(state);
  }

  /** @param {Pane} pane */
  choose(pane) {
    this.#chosen = pane;
    this.#showPanes(this.#state);
  }

  /** @param {TournamentState} state */
  #showPanes(state) {
    const { settings, level } = state;
    const isFitted = !level && !settings.levels.length;
    const fitted = `Made for ${Math.max(settings.expected, state.entrants.length)} players. It changes if more register.`;
    /** @type {Record<Pane, Child[] | false>} */
    const contents = {
      Players: [level ? standings(state) : entryList(state, this.ask)],
      Tables: isRunning(state) && [tableList(state, this.watch, this.shown)],
      Prizes: state.status !== "called_off" && prizeList(state),
      Schedule: !isOver(state) && [
        isFitted && h("p", { class: "small" }, fitted),
        scheduleTable(state.schedule, settings.late_levels, state),
      ],
    };
    const offered = PANES.filter((pane) => contents[pane]);
    const chosen = offered.includes(this.#chosen) ? this.#chosen : "Players";
    for (const pane of PANES) {
      const section = this.#panes[pane];
      section.hidden = !contents[pane];
      section.classList.toggle("chosen", pane === chosen);
      this.#redraw(section, [h("h2", {}, pane), ...(contents[pane] || [])]);
    }
    paint(this.#tabs, [offered, chosen], () =>
      offered.map((pane) =>
        Object.assign(
          button(pane, () => this.choose(pane)),
          { ariaPressed: `${pane === chosen}` },
        ),
      ),
    );
  }

  /**
   * Leaves a part alone unless it would look different, so that a press on it is not lost.
   * @param {HTMLElement} part
   * @param {Child[]} children
   */
  #redraw(part, children) {
    const looks = children.map((child) => (child instanceof Element ? child.outerHTML : child));
    paint(part, looks, () => children);
  }
}

/** @param {TournamentState} state @returns {Child[]} */
function board(state) {
  const { status, level, entrants, settings } = state;
  const label = (/** @type {string} */ text) => h("p", { class: "label" }, text);
  const big = (/** @type {Child} */ child) => h("p", { class: "big" }, child);
  const own = outcome(state) && h("p", { class: "outcome" }, outcome(state));
  const entered = entrants.length
    ? `${counted(entrants.length, "players")} registered`
    : "Be the first in";
  if (status === "called_off") return [big("Called off"), own];
  if (status === "finished") {
    const name = h("bdi", {}, winner(state)?.name);
    return [h("span", { class: "trophy" }), label("Winner"), big(name), own];
  }
  if (status === "registering") {
    const { starts_at } = settings;
    const wait =
      state.host === state.you ? "Start it when everyone is in." : "The host will start it.";
    if (!starts_at) return [label("Registration is open"), big(entered), h("p", {}, wait)];
    const isSoon = starts_at - state.now < DAY;
    return [
      label(isSoon ? "Starts in" : "Starts"),
      big(isSoon ? countdown(starts_at) : dateAndTime(starts_at)),
      isSoon && h("p", {}, dateAndTime(starts_at)),
      h("p", {}, entered),
    ];
  }
  const { stakes, break_minutes } = state.current_level;
  const pause = !state.on_break && break_minutes ? `a break of ${break_minutes} min, then ` : "";
  const news = stoppage(state) || (state.hand_for_hand && HAND_FOR_HAND);
  /** @type {(term: string, value: string) => HTMLElement} */
  const figure = (term, value) => h("div", {}, h("dt", {}, term), h("dd", {}, value));
  return [
    own,
    label(state.on_break ? "Break" : `Level ${level} · ${stakesInWords(stakes)}`),
    big(levelClock(state)),
    news &&
      h("p", {}, h("b", {}, news), " ", state.re_entry_ends && countdown(state.re_entry_ends)),
    h(
      "p",
      {},
      `Next: ${pause}${limits(state.next_level.stakes)}, ante ${chips(state.next_level.stakes.ante)}`,
    ),
    h(
      "dl",
      {},
      figure("Players left", `${remaining(state).length} of ${entrants.length}`),
      figure("Average stack", chips(averageStack(state))),
      figure("Places paid", String(state.prizes.length)),
    ),
  ];
}

export const HAND_FOR_HAND =
  "Hand for hand: the tables deal together until one more player is out.";

/** The settings in a few words. @param {TournamentState} state @returns {Child[]} */
function about(state) {
  const { games, hands_a_game, late_levels, re_entries, ...settings } = state.settings;
  const titles = games.flatMap((game, at) => {
    const { title, page } = listedGame(state, nameOf(game));
    const comma = at < games.length - 1 && ",";
    return [at > 0 && " ", h("span", { class: "game" }, rulesButton(title, page), comma)];
  });
  const isAgainstBots =
    state.level > 0 && state.entrants.filter((x) => !isBuiltInBot(x)).length < 2;
  const facts = [
    games.length > 1 && `${counted(hands_a_game, "hands")} of each`,
    `${chips(settings.chips)} chips`,
    !state.level && !settings.levels.length && `about ${duration(settings.minutes)}`,
    late_levels ? `late entry through level ${late_levels}` : "no late entry",
    re_entries ? `${counted(re_entries, "re-entries")} each` : "no re-entry",
    !isAgainstBots && `${settings.clock} seconds a turn`,
    `${settings.rules} rules`,
  ];
  return [...titles, ...facts.map((fact) => fact && `\u00a0· ${fact.replaceAll(" ", "\u00a0")}`)];
}
