// Tells a host who is at one of the club's games that someone is waiting to be let in.

/** @import { Club } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { find, h, openDialog, paint } from "../dom.js";
import { requestList } from "./members.js";
import { CHANGED, clubApi, clubId } from "./parts.js";

const CHECK_EVERY = 6000;
const notice = h("div", { class: "club-asking", role: "status" });
let timer = 0;

async function check() {
  /** @type {Club | undefined} */
  const club = document.hidden ? undefined : await ask(clubApi).catch(() => undefined);
  clearTimeout(timer);
  timer = setTimeout(check, CHECK_EVERY);
  if (!club) return;
  const count = club.requests.length;
  const toClub = h("a", { href: `/club/${clubId}` }, "Go to the club's page");
  const onclick = () => openDialog("Asking to join", requestList(club), toClub);
  const label = { type: "button", class: "gold", "aria-label": `${count} asking to join` };
  paint(notice, [club.requests, club.members], () => [
    count > 0 && h("button", { ...label, onclick }, count, h("span", {}, " asking to join")),
  ]);
}

find(".club-link").after(notice);
addEventListener(CHANGED, check);
check();
