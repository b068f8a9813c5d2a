// The two links that a table gives out: its invitation, and a player's own to another device.

/** @import { Invitation, Link } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { button, h, openDialog, paint, toast } from "../dom.js";
import { shareable } from "../shareable.js";
import { tableId } from "./table-id.js";

const REACH = {
  computer: "For now this link works only on this computer.",
  network: "Anyone on the same network who has this link can sit down or watch.",
  anywhere: "Anyone who has this link can sit down or watch.",
};

export function openInvitation() {
  const { body } = openDialog("Invite friends");
  const refresh = async () => {
    /** @type {Invitation} */
    const invitation = await ask(`/tables/${tableId}/invitation`);
    const closed = invitation.reach === "computer";
    const change = () => ask("/network", { open: closed }).then(refresh).catch(toast);
    const whoCan = "Whoever started Doorcard can open it up, from the link that it printed.";
    paint(body, invitation, () => [
      h("p", {}, REACH[invitation.reach], closed && !invitation.can_change_reach && ` ${whoCan}`),
      invitation.can_change_reach &&
        button(closed ? "Open to my network" : "Close to my network", change, closed ? "gold" : ""),
      ...shareable(invitation, "Invitation link"),
    ]);
  };
  refresh().catch(toast);
}

export async function openHandover() {
  /** @type {Link | undefined} */
  const link = await ask("/handover", { table: tableId }).catch(toast);
  if (!link) return;
  const warning =
    "Keep this to yourself: whoever opens it gets your seats and sees your cards. " +
    "It works once, within ten minutes.";
  openDialog("Continue on another device", h("p", {}, warning), ...shareable(link, "Private link"));
}
