// The Invite dialog: a link, its QR code and, for the room's owner, who can reach the room.

/** @import { Invitation } from "./protocol.d.ts" */
import { ask } from "./api.js";
import { button, checkbox, h, openDialog, paint, toast } from "./dom.js";
import { shareable } from "./shareable.js";
import { noteTunnel, tunnelControls } from "./tunnel.js";

const REFRESH_EVERY = 1000;

/**
 * @param {string} address Where the API gives the invitation.
 * @param {string} may What the link lets someone do, such as "sit down or watch".
 */
export function openInvitation(address, may) {
  const { body } = openDialog("Invite friends");
  // Painted apart, so that the tunnel's progress does not redraw a link that is being copied.
  const [link, controls] = [h("div", { class: "rows" }), h("div", { class: "rows" })];
  body.append(link, controls);
  let [asked, timer] = [0, 0];
  const refresh = async () => {
    const own = ++asked;
    clearTimeout(timer);
    /** @type {Invitation | Error} */
    const found = await ask(address).catch((error) => error);
    if (own !== asked || !body.isConnected) return;
    if (found instanceof Error) {
      for (const part of [link, controls]) paint(part, null, () => []);
      paint(link, found.message, () => [h("p", { role: "status" }, found.message)]);
    } else {
      noteTunnel(found.tunnel);
      paint(link, [found.url, found.reach], () => linkPart(found, may));
      paint(controls, found, () => ownersPart(found, change));
    }
    if (found instanceof Error || found.tunnel) timer = setTimeout(refresh, REFRESH_EVERY);
  };
  /** @type {(path: string, wanted: object) => void} */
  const change = (path, wanted) => ask(path, wanted).catch(toast).then(refresh);
  refresh();
}

/**
 * @param {Invitation} invitation
 * @param {string} may
 */
function linkPart(invitation, may) {
  const reach = {
    computer: "For now this link works only on this computer.",
    network: `Anyone on the same network who has this link can ${may}.`,
    anywhere: `Anyone who has this link can ${may}.`,
  };
  const closed = invitation.reach === "computer";
  const isForMembers = !!document.body.dataset.club && !location.pathname.startsWith("/club/");
  const who =
    isForMembers && !closed
      ? `Members of the club can ${may} with this link. Anyone else can only ask to join.`
      : reach[invitation.reach];
  const whoCan = " Whoever started Doorcard can open it up, from the link that it printed.";
  return [
    h("p", {}, who, closed && !invitation.can_change_reach && whoCan),
    ...shareable(invitation, "Invitation link"),
  ];
}

/**
 * @param {Invitation} invitation
 * @param {(path: string, wanted: object) => void} change
 */
function ownersPart({ reach, can_change_reach, on_network, tunnel, trusts_guests }, change) {
  const network = button(
    on_network ? "Close to my network" : "Open to my network",
    () => change("/network", { open: !on_network }),
    reach === "computer" ? "gold" : "",
  );
  return [
    can_change_reach && h("h3", {}, "Friends on your Wi-Fi"),
    can_change_reach && network,
    tunnel && h("h3", {}, "Friends far away"),
    ...(tunnel ? tunnelControls(tunnel, (open) => change("/tunnel", { open })) : []),
    reach === "anywhere" &&
      trusts_guests !== null &&
      checkbox("Let guests open tables and upload hands", trusts_guests, (trusted) =>
        change("/guests", { trusted }),
      ),
  ];
}
