/** @import { ClubSummary } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../tournament/words.js";

const ROLES = { owner: "You own it", "co-host": "You are a co-host", member: "" };

/** Fills a section of the front page with the visitor's clubs. @param {HTMLElement} section */
export async function showClubs(section) {
  /** @type {ClubSummary[]} */
  const clubs = await ask("/clubs");
  section.hidden = !clubs.length;
  section.ariaLabel = "Your clubs";
  const list = h("ul", { class: "tables" }, ...clubs.map(clubRow));
  section.replaceChildren(h("h2", {}, "Your clubs"), list);
}

/** @param {ClubSummary} club */
function clubRow({ id, name, role, members, requests }) {
  const facts = [
    counted(members, "members"),
    ROLES[role],
    requests && `${requests} asking to join`,
  ];
  const about = [h("b", {}, h("bdi", {}, name)), h("small", {}, facts.filter(Boolean).join(" · "))];
  return h("li", {}, h("a", { href: `/club/${id}` }, h("span", {}, ...about)));
}
