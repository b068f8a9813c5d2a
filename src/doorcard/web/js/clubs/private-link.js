/** @import { Club, Link } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { dateAndTime } from "../dates.js";
import { button, h, openDialog, toast } from "../dom.js";
import { shareable } from "../shareable.js";
import { CHANGED, clubApi } from "./parts.js";

const WHAT_FOR =
  "Your private link gets you back in as yourself, on another device or when the club's address " +
  "changes.";

/** Shown until the member has made their link. @param {Club} club */
export function reminder(club) {
  const make = button("Make my private link", () => openPrivateLink(club), "gold");
  return (
    club.private_link_made === null &&
    h("section", { class: "reminder", "aria-label": "Reminder" }, h("p", {}, WHAT_FOR), make)
  );
}

/** @param {Club} club */
export function openPrivateLink({ private_link_made: made }) {
  if (made === null) return showNewLink();
  const replacing =
    "If you have lost it, or someone else may have it, replace it. The old link then stops " +
    "working, and your other devices are signed out until they get the new one.";
  openDialog(
    "Your private link",
    h("p", {}, `You made it on ${dateAndTime(made)}. It cannot be shown again.`),
    h("p", {}, replacing),
    button("Replace my link", showNewLink, "red"),
    h("a", { href: "/me" }, "Use a private link in this browser"),
  );
}

async function showNewLink() {
  const { body } = openDialog("Your private link");
  /** @type {Link | undefined} */
  const link = await ask(`${clubApi}/private-link`, {}).catch(toast);
  if (!link) return;
  const warning = "Save it now, and keep it to yourself: whoever has it sees your cards. ";
  const afterAChange = " If it does not open, paste it on the club's page at the new address.";
  // Its warning about a link to this computer is left out: this one can be pasted at any address.
  const [, ...parts] = shareable(link, "Private link");
  body.append(
    h("p", {}, h("b", {}, warning), WHAT_FOR, afterAChange),
    ...parts.filter((part) => part !== false),
  );
  dispatchEvent(new Event(CHANGED));
}
