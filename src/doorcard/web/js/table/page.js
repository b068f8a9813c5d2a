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
import { showWaitingList } from "./waiting-list.js";

const felt = /** @type {FeltTable} */ (find("felt-table"));
const actionBar = /** @type {ActionBar} */ (find("action-bar"));
const sidePanel = /** @type {SidePanel} */ (find("side-panel"));
/** @type {TableState | undefined} */
let state;
let outage = "";
const opened = Date.now();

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
const connection = new Connection(receive, (reason) => {
  outage = reason;
  menu.showOutage(reason);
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
  followPick(message, send);
  actionBar.show(message, send);
  sidePanel.show(message, send);
  menu.show(message);
  showWaitingList(message, send);
  showNotices(message, send);
  showBanner();
  alertTo(before, message);
  if (before?.status !== "ending" && message.status === "ending") toast("This is the last hand.");
}

function showBanner() {
  const text = outage || state?.trouble;
  paint(find("#banner"), [text], () => [text]);
}

find("#invite").addEventListener("click", inviteToTable);
find("#past").addEventListener("click", () => openPastHands(state?.settings.rules === "home"));
find("#mute").addEventListener("click", () => prefer("muted", !preference("muted")));
find("#menu").addEventListener("click", () => state && menu.open(state));
