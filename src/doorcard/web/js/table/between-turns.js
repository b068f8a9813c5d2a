// What the action bar offers to someone who has no decision in the hand.

/** @import { Command, TableState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Send } from "./state.js" */
import { button, h, openDialog } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { chips } from "../words.js";
import { ledger } from "./ledger.js";
import { openInvitation } from "./links.js";
import {
  hasFreeSeat,
  isBuiltInBot,
  isHost,
  maySit,
  me,
  myHand,
  ownClaim,
  seated,
} from "./state.js";
import { tableId } from "./table-id.js";

/** @typedef {{ label: string, run: () => void, gold?: boolean, key?: string }} Option */

/**
 * @param {TableState} state
 * @param {Send} send
 */
export function betweenTurns(state, send) {
  const options = optionsFor(state, send);
  const form = maySit(state) && hasFreeSeat(state);
  return {
    hint: hint(state),
    facts: [form, options.map((option) => option.label), !form && state.sequence],
    /** @returns {Child[]} */
    build: () => [form && sitForm(send), ...options.map(optionButton)],
  };
}

/** @param {TableState} state */
function hint(state) {
  const own = me(state);
  if (state.status === "ended") return "Thanks for playing.";
  if (state.barred) return "The host has removed you. You can still watch.";
  if (!own) {
    if (ownClaim(state)) return "You have asked for a seat.";
    if (!maySit(state)) return "The table is locked. You are watching.";
    return hasFreeSeat(state)
      ? "Take a seat, or just watch."
      : "The table is full. You are watching.";
  }
  const inHand = myHand(state) && !state.hand?.over;
  if (own.leaving) return "You leave when this hand ends.";
  if (own.sitting_out) return "You are sitting out.";
  if (!own.stack && !inHand) return "You are out of chips.";
  if (state.status === "waiting") {
    return isHost(state)
      ? "Bring in friends or bots, then start."
      : "The host will start the game.";
  }
  const ready = seated(state).filter(
    (player) => !player.sitting_out && (player.stack || isBuiltInBot(player)),
  );
  if (state.hand && !state.hand.over)
    return inHand ? "You have folded." : "You play the next hand.";
  if (ready.length < 2) return "Waiting for another player.";
  const net = myHand(state)?.net;
  return net ? `You ${net > 0 ? "are up" : "are down"} ${chips(Math.abs(net))} on that hand.` : "";
}

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {Option[]}
 */
function optionsFor(state, send) {
  const own = me(state);
  const { turn, hand } = state;
  /** @param {Command} command */
  const does = (command) => () => send(command);
  const start = does({ type: "run", step: "start" });
  const short = own && (own.stack ?? 0) < state.settings.stakes.big_bet && state.top_up > 0;
  const absent = seated(state).filter((player) => !player.present && !player.leaving);
  const settingUp = isHost(state) && (state.status === "waiting" || seated(state).length < 2);
  /** @type {[unknown, Option][]} */
  const options = [
    [
      !own && absent.length && !state.barred && !isHost(state) && state.status !== "ended",
      { label: "Lost your seat?", run: () => askForSeat(absent, send) },
    ],
    [own && settingUp, { label: "Invite friends", run: openInvitation }],
    [
      own && settingUp && hasFreeSeat(state),
      { label: "Fill with bots", run: () => fillWithBots(state, send) },
    ],
    [
      isHost(state) && state.status === "waiting" && (own || seated(state).length > 1),
      { label: "Start", run: start, gold: true },
    ],
    [isHost(state) && state.status === "paused", { label: "Resume", run: start, gold: true }],
    [
      own?.sitting_out && state.status !== "ended",
      { label: "Deal me in", run: does({ type: "sit_out", out: false }), gold: true },
    ],
    [
      short && state.status !== "ended",
      { label: `Buy in for ${chips(state.top_up)}`, run: does({ type: "buy_in" }), gold: true },
    ],
    [
      hand?.over && !settingUp && (own || !maySit(state)),
      {
        label: "Replay",
        run: () => open(`/t/${tableId}/hands/${hand?.number}`, "_blank", "noopener"),
      },
    ],
    [state.can_show, { label: "Show my cards", run: does({ type: "show", turn }), key: "s" }],
    [
      state.can_hurry,
      {
        label: hand?.over ? "Next hand" : "Skip to the end",
        run: does({ type: "hurry", turn }),
        key: "n",
      },
    ],
    [
      state.status === "ended",
      { label: "See the ledger", run: () => openDialog("Ledger", ledger(state)), gold: true },
    ],
  ];
  return options.filter(([when]) => when).map(([, option]) => option);
}

/** @param {Option} option */
function optionButton({ label, run, gold, key }) {
  const made = button(label, run, gold ? "gold" : "");
  if (key) {
    made.setAttribute("aria-keyshortcuts", key);
    made.append(h("kbd", { "aria-hidden": "true" }, key));
  }
  return made;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {(name: string) => Promise<boolean>} save
 */
export function nameForm(label, name, save) {
  const field = h("input", {
    type: "text",
    value: name,
    "aria-label": "Your name",
    placeholder: "Your name",
    autocomplete: "nickname",
    "data-key": "name",
    maxlength: 20,
    required: true,
  });
  const submit = h("button", { class: "gold" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    if (await save(field.value)) prefer("name", field.value);
    submit.disabled = false;
  };
  return h("form", { class: "name-form", onsubmit }, field, submit);
}

/** Reused, so that a half-typed name survives a redraw. @type {HTMLElement} */
let cachedSitForm;

/** @param {Send} send */
function sitForm(send) {
  cachedSitForm ??= nameForm("Sit down", preference("name"), (name) => send({ type: "sit", name }));
  return cachedSitForm;
}

/**
 * @param {TableState} state
 * @param {Send} send
 */
async function fillWithBots(state, send) {
  const strongestFirst = state.bots.toReversed();
  for (let added = 0; added < state.settings.seats - seated(state).length; added++) {
    const bot = strongestFirst[added % strongestFirst.length];
    if (!(await send({ type: "add_bot", bot }))) return;
  }
}

/**
 * @param {TableState["players"]} absent
 * @param {Send} send
 */
function askForSeat(absent, send) {
  const buttons = absent.map((player) =>
    button(`I am ${player.name}`, () => {
      dialog.close();
      send({ type: "claim_seat", player: player.id });
    }),
  );
  const { dialog } = openDialog(
    "Lost your seat?",
    h(
      "p",
      {},
      "If you were playing in another browser, you can have that seat and its chips. " +
        "The host is asked first. At a table with no other person, there is a short wait instead.",
    ),
    h("div", { class: "buttons" }, ...buttons),
  );
}
