// Tells a host who is at one of the club's games that someone is waiting to be let in.

/** @import { Club } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { button, h, openDialog, paint } from "../dom.js";
import { requestList } from "./members.js";
import { CHANGED, clubApi } from "./parts.js";

const CHECK_EVERY = 6000;
const notice = h("div", { class: "club-asking", role: "status" });
let timer = 0;

async function check() {
  /** @type {Club | undefined} */
  const club = document.hidden ? undefined : await ask(clubApi).catch(() => undefined);
  clearTimeout(timer);
  timer = setTimeout(check, CHECK_EVERY);
  if (!club) return;
  const [first, ...others] = club.requests;
  const who = others.length ? `${club.requests.length} people ask` : `${first?.name} asks`;
  const open = () => openDialog("Asking to join", requestList(club));
  paint(notice, [club.requests, club.members], () => [
    first && button(`${who} to join the club`, open, "gold"),
  ]);
}

document.body.append(notice);
addEventListener(CHANGED, check);
check();
