// What the action bar offers to someone who has no decision in the hand.

/** @import { Command, TableState } from "../protocol.d.ts" */
/** @import { Child } from "../dom.js" */
/** @import { Offer, Option } from "./offers.js" */
/** @import { Send } from "./state.js" */
import { button, h, openDialog } from "../dom.js";
import { nameForm } from "../name-form.js";
import { sameAgainButton } from "../open-table.js";
import { preference } from "../preferences.js";
import { chips } from "../words.js";
import { ledger } from "./ledger.js";
import { inviteToTable } from "./links.js";
import { handOptions, handResult } from "./offers.js";
import { openPick } from "./picking.js";
import { absentPlayers, openSeatRequest } from "./returning.js";
import {
  hasFreeSeat,
  isBuiltInBot,
  isHost,
  isMyPick,
  listedGame,
  maySit,
  me,
  myHand,
  ownClaim,
  placeInLine,
  seated,
} from "./state.js";
import { tableId } from "./table-id.js";
import { tournamentHint, tournamentOptions } from "./tournament-offers.js";
import { openWaitingList, waitingHint } from "./waiting-list.js";

/**
 * @param {TableState} state
 * @param {Send} send
 */
export function betweenTurns(state, send) {
  const offers = state.tournament ? tournamentOptions(state, send) : optionsFor(state, send);
  const options = offers.filter(([when]) => when).map(([, option]) => option);
  const form =
    !state.tournament &&
    maySit(state) &&
    hasFreeSeat(state) &&
    !placeInLine(state) &&
    !ownClaim(state);
  return {
    hint: state.tournament ? tournamentHint(state) : hint(state),
    facts: [form, options.map((option) => option.label), !form && state.sequence],
    /** @returns {Child[]} */
    build: () => [
      form && sitForm(send),
      ...options.map(optionButton),
      state.status === "ended" && !state.tournament && sameAgainButton(tableId),
    ],
  };
}

/** @param {TableState} state */
function hint(state) {
  const own = me(state);
  if (state.status === "ended") return "Thanks for playing.";
  if (state.barred) return "The host has removed you. You can still watch.";
  if (!own) {
    if (ownClaim(state)) return "You have asked for a seat.";
    if (placeInLine(state)) return waitingHint(state);
    if (!maySit(state)) return "The table is locked. You are watching.";
    if (hasFreeSeat(state)) return "Take a seat, or just watch.";
    return seated(state).length < state.seats
      ? "The free seat is kept for the waiting list."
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
  return [handResult(state), pickHint(state)].filter(Boolean).join(" ");
}

/** @param {TableState} state */
function pickHint(state) {
  const { picking, picked, players, you } = state;
  if (state.status === "paused") return "";
  if (picking) {
    const name = players.find((player) => player.id === picking.player)?.name;
    return picking.player === you ? "It is your pick." : `${name} is picking the game.`;
  }
  if (!picked || picked.game !== state.next_game) return "";
  const { title } = listedGame(state, picked.game);
  const who = picked.player === you ? "You" : picked.name;
  return picked.timed_out
    ? `${who} ran out of time, so it is ${title}.`
    : `${who} picked ${title}.`;
}

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {Offer[]}
 */
function optionsFor(state, send) {
  const own = me(state);
  const { hand } = state;
  /** @param {Command} command */
  const does = (command) => () => send(command);
  const start = does({ type: "run", step: "start" });
  const ended = state.status === "ended";
  const short = own && (own.stack ?? 0) < state.settings.stakes.big_bet && state.top_up > 0;
  const settingUp = isHost(state) && (state.status === "waiting" || seated(state).length < 2);
  return [
    [
      absentPlayers(state).length,
      { label: "Lost your seat?", run: () => openSeatRequest(state, send) },
    ],
    [
      maySit(state) &&
        !hasFreeSeat(state) &&
        !placeInLine(state) &&
        !ownClaim(state) &&
        state.status !== "ending",
      { label: "Join the waiting list", run: () => askToWait(send), gold: true },
    ],
    [placeInLine(state), { label: "Leave the list", run: does({ type: "stop_waiting" }) }],
    [
      isHost(state) && state.waiting.length && !isMyPick(state),
      { label: "Waiting list", run: () => openWaitingList(state, send) },
    ],
    [own && settingUp, { label: "Invite friends", run: inviteToTable }],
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
      own?.sitting_out && !ended,
      { label: "Deal me in", run: does({ type: "sit_out", out: false }), gold: true },
    ],
    [
      short && !ended,
      { label: `Buy in for ${chips(state.top_up)}`, run: does({ type: "buy_in" }), gold: true },
    ],
    [
      hand?.over && !settingUp && !ended && (own || !maySit(state)),
      {
        label: "Replay",
        run: () => open(`/t/${tableId}/hands/${hand?.number}`, "_blank", "noopener"),
      },
    ],
    ...handOptions(state, send),
    [isMyPick(state), { label: "Pick the game", run: () => openPick(send), gold: true, key: "p" }],
    [ended, { label: "See the ledger", run: () => openDialog("Ledger", ledger(state)) }],
    [
      ended,
      { label: "See the summary", run: () => location.assign(`/t/${tableId}/summary`), gold: true },
    ],
  ];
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

/** Reused, so that a half-typed name survives a redraw. @type {HTMLElement} */
let cachedSitForm;

/** @param {Send} send */
function sitForm(send) {
  cachedSitForm ??= nameForm("Sit down", preference("name"), (name) => send({ type: "sit", name }));
  return cachedSitForm;
}

/** @param {Send} send */
function askToWait(send) {
  const form = nameForm("Join the list", preference("name"), async (name) => {
    const done = await send({ type: "wait", name });
    if (done) dialog.close();
    return done;
  });
  const how =
    "You are seated when your turn comes. If you are away then, the seat is kept for a minute.";
  const { dialog } = openDialog("Join the waiting list", h("p", {}, how), form);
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
