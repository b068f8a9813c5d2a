/** @import { Chat, TableState } from "../protocol.d.ts" */
/** @import { ActionBar } from "./action-bar.js" */
/** @import { FeltTable } from "./felt.js" */
/** @import { SidePanel } from "./side-panel.js" */
/** @import { Send } from "./state.js" */
import { button, find, h, paint, toast } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { GAMES, gameTitle } from "../words.js";
import "./action-bar.js";
import { alertTo } from "./alerts.js";
import "./felt.js";
import { Line } from "./line.js";
import { openInvitation } from "./links.js";
import { Menu } from "./menu.js";
import { openPastHands } from "./past-hands.js";
import "./side-panel.js";
import { isHost, me } from "./state.js";

const felt = /** @type {FeltTable} */ (find("felt-table"));
const actionBar = /** @type {ActionBar} */ (find("action-bar"));
const sidePanel = /** @type {SidePanel} */ (find("side-panel"));
/** @type {TableState | undefined} */
let state;
let lineTrouble = "";
const opened = Date.now();

/** @type {Send} */
const send = (command) =>
  line.send(command).then(
    () => true,
    (refusal) => {
      toast(refusal);
      return false;
    },
  );
const menu = new Menu(send);
const line = new Line(receive, (trouble) => {
  lineTrouble = trouble;
  showBanner();
});

/** @param {TableState | Chat} message */
function receive(message) {
  if (message.type === "chat") {
    sidePanel.showChat(message.lines, Date.now() - opened > 2000);
    return;
  }
  const before = state;
  state = message;
  showHeading(message);
  felt.show(message, (seat) => state && menu.chooseBot(state, seat));
  actionBar.show(message, send);
  sidePanel.show(message, send);
  menu.show(message);
  showBanner();
  alertTo(before, message);
  if (before && !isHost(before) && isHost(message)) toast("You are the host now.");
  if (before?.status !== "ending" && message.status === "ending") toast("This is the last hand.");
  const [asked, stillAsking] = [before, message].map((each) =>
    each?.claims.find((claim) => claim.claimant === message.you),
  );
  if (asked && !stillAsking && !me(message)) {
    const given = message.players.find((player) => player.id === asked.player)?.leaving;
    toast(given ? "The seat is yours when this hand ends." : "You were not given the seat.");
  }
}

/** @param {TableState} table */
function showHeading({ hand, settings, status, next_game, watchers }) {
  const playing = gameTitle([hand?.game ?? next_game], hand?.stakes ?? settings.stakes);
  const next = gameTitle([next_game], settings.stakes);
  const details = [
    hand && (status === "ending" ? "The last hand" : `Hand ${hand.number}`),
    next === playing
      ? `${settings.rules} rules`
      : `next: ${hand?.game === next_game ? next : GAMES[next_game]}`,
    watchers && `${watchers} watching`,
  ];
  const detail = details.filter(Boolean).join(" · ");
  paint(find("#heading"), [playing, detail], () => [playing, " ", h("small", {}, detail)]);
}

function showBanner() {
  const trouble = lineTrouble || state?.trouble;
  const claim = state && isHost(state) ? state.claims[0] : undefined;
  const name = state?.players.find((player) => player.id === claim?.player)?.name;
  paint(find("#banner"), [trouble, claim, name], () => {
    if (trouble || !claim) return [trouble];
    /** @param {boolean} granted */
    const answer = (granted) => () =>
      send({ type: "answer_claim", claimant: claim.claimant, granted });
    return [
      h(
        "span",
        {},
        "A new browser says it is ",
        h("bdi", {}, name),
        ". If you agree, any hand that they are in is given up.",
      ),
      button("Give the seat", answer(true), "gold"),
      button("Refuse", answer(false)),
    ];
  });
}

find("#invite").addEventListener("click", openInvitation);
find("#past").addEventListener("click", () => openPastHands(state?.settings.rules === "home"));
find("#mute").addEventListener("click", () => prefer("muted", !preference("muted")));
find("#menu").addEventListener("click", () => state && menu.open(state));
