/** @import { Chat, TableState } from "../protocol.d.ts" */
/** @import { ActionBar } from "./action-bar.js" */
/** @import { FeltTable } from "./felt.js" */
/** @import { SidePanel } from "./side-panel.js" */
/** @import { Send } from "./state.js" */
import { find, paint, toast } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import "./action-bar.js";
import { alertTo } from "./alerts.js";
import { Connection } from "./connection.js";
import "./felt.js";
import { showHeading } from "./heading.js";
import { inviteToTable } from "./links.js";
import { Menu } from "./menu.js";
import { showNotices } from "./notices.js";
import { openPastHands } from "./past-hands.js";
import { followPick } from "./picking.js";
import { orClaim } from "./returning.js";
import "./side-panel.js";
import { noteShown, timeToRead } from "./last-hand.js";
import { choices, me, myHand } from "./state.js";
import { setTableId } from "./table-id.js";
import { closeOverview, joinTournament, tournament, whyNoDeal } from "./tournament.js";
import { showWaitingList } from "./waiting-list.js";

const felt = /** @type {FeltTable} */ (find("felt-table"));
const actionBar = /** @type {ActionBar} */ (find("action-bar"));
const sidePanel = /** @type {SidePanel} */ (find("side-panel"));
/** @type {TableState | undefined} */
let state;
const outages = { table: "", tournament: "" };
let opened = Date.now();
let isNewTable = true;
let holdTimer = 0;

/** @type {Send} */
const send = (command) =>
  connection.send(state ? orClaim(state, command) : command).then(
    () => true,
    (refusal) => {
      toast(refusal);
      return false;
    },
  );
const menu = new Menu(send);
let connection = connect();

function connect() {
  return new Connection(receive, (reason) => {
    outages.table = reason;
    menu.showOutage(reason);
    showBanner();
  });
}

/** With no new page, so that a move needs nothing fetched and the sound stays on. @param {string} id */
function changeTable(id) {
  connection.close();
  clearTimeout(holdTimer);
  setTableId(id);
  sidePanel.showChat([], false);
  [opened, isNewTable] = [Date.now(), true];
  connection = connect();
}

/** @param {TableState | Chat} message */
function receive(message) {
  if (message.type === "chat") {
    sidePanel.showChat(message.lines, Date.now() - opened > 2000);
    return;
  }
  if (message.tournament && !state) {
    /** @param {string} reason */
    const onOutage = (reason) => {
      outages.tournament = reason;
      showBanner();
    };
    joinTournament(message.tournament.id, () => isNewTable || show(), onOutage, changeTable);
  }
  const before = isNewTable ? undefined : state;
  clearTimeout(holdTimer);
  // A player who has been moved or knocked out sees their last hand before the next is dealt.
  const isNextHand = before && myHand(before) && before.hand?.number !== message.hand?.number;
  if (message.tournament && isNextHand && !me(message) && timeToRead()) {
    holdTimer = setTimeout(receive, timeToRead(), message);
    return;
  }
  if (isNewTable) for (const part of [felt, actionBar]) part.clear();
  [state, isNewTable] = [message, false];
  noteShown(message);
  show();
  alertTo(before, message);
  // The standings must not hide a turn whose clock is running.
  if (message.clock && choices(message).length && before?.turn !== message.turn) closeOverview();
  if (before?.status !== "ending" && message.status === "ending") toast("This is the last hand.");
}

function show() {
  if (!state) return;
  showHeading(state);
  felt.show(state, (seat) => state && menu.chooseBot(state, seat), whyNoDeal(state));
  followPick(state, send);
  actionBar.show(state, send);
  sidePanel.show(state, send);
  menu.show(state);
  showWaitingList(state, send);
  showNotices(state, send);
  showBanner();
}

function showBanner() {
  const text = outages.table || outages.tournament || state?.trouble || tournament?.trouble;
  paint(find("#banner"), [text], () => [text]);
}

find("#invite").addEventListener("click", inviteToTable);
find("#past").addEventListener("click", () => openPastHands(state?.settings.rules === "home"));
find("#mute").addEventListener("click", () => prefer("muted", !preference("muted")));
find("#menu").addEventListener("click", () => state && menu.open(state));
