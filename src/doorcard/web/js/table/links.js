// The two links that a table gives out: its invitation, and a player's own to another device.

/** @import { Link } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { h, openDialog, toast } from "../dom.js";
import { openInvitation } from "../invitation.js";
import { shareable } from "../shareable.js";
import { inviteToTournament } from "../tournament/hosting.js";
import { tableId } from "./table-id.js";
import { tournament } from "./tournament.js";

export function inviteToTable() {
  if (tournament) inviteToTournament(tournament);
  else openInvitation(`/tables/${tableId}/invitation`, "sit down or watch");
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
