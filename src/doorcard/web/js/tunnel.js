// The room's tunnel to the internet, as its owner sees it.

/** @import { TunnelState } from "./protocol.d.ts" */
import { ask } from "./api.js";
import { button, h } from "./dom.js";
import { copyButton } from "./shareable.js";

const CHECK_EVERY = 3000;
/** Milliseconds after starting in which a press to stop is taken for a second tap on the start. */
const TIME_TO_SEE = 1000;
const NO_DOWNLOAD = "Cloudflare has no download for this system, so look among its own packages.";
const WORDS = {
  missing: "A link that works from anywhere needs Cloudflare's free program, cloudflared.",
  off: "Cloudflare gives a free link that works from anywhere, and carries the game's traffic.",
  requesting: "Asking Cloudflare for a link…",
  connecting: "Connecting to Cloudflare…",
  open:
    "The link above works from anywhere until you stop Doorcard. " +
    "A new link can take a few seconds to start working.",
  reconnecting:
    "The connection to Cloudflare has dropped, so friends far away are cut off. " +
    "Trying again, with the same link…",
  failed: "Friends far away cannot get in.",
};

/**
 * @param {TunnelState} tunnel
 * @param {(open: boolean) => void} setOpen
 */
export function tunnelControls({ status, cause, install }, setOpen) {
  const said = h("p", { role: "status", class: `tunnel ${status}` }, WORDS[status], " ", cause);
  if (status === "missing") {
    if (!install) return [said, h("p", {}, NO_DOWNLOAD)];
    const how =
      "Run this in a terminal on the computer that runs Doorcard. This panel will notice.";
    const [copy, copied] = copyButton("Copy command", install);
    return [said, h("p", {}, how), h("code", {}, install), copy, copied];
  }
  if (status === "off" || status === "failed")
    return [said, button("Open to the internet", () => setOpen(true), "gold")];
  if (status === "requesting" || status === "connecting")
    return [said, h("progress", { "aria-label": WORDS[status] }), stopButton("Cancel", setOpen)];
  return [said, stopButton("Close to the internet", setOpen)];
}

/**
 * @param {string} label
 * @param {(open: boolean) => void} setOpen
 */
function stopButton(label, setOpen) {
  return button(label, () => performance.now() - changedAt > TIME_TO_SEE && setOpen(false));
}

/** @type {TunnelState | null} */
let latest = null;
let [changedAt, timer] = [0, 0];
let onChange = () => {};

/** Follows the tunnel while it is running, and does nothing for a guest. @param {() => void} listener */
export function watchTunnel(listener) {
  onChange = listener;
  check();
}

/** @param {TunnelState | null} tunnel */
export function noteTunnel(tunnel) {
  const isNews = tunnel?.status !== latest?.status;
  if (isNews && (latest?.status === "off" || latest?.status === "failed"))
    changedAt = performance.now();
  latest = tunnel;
  clearTimeout(timer);
  if (tunnel && !["off", "missing"].includes(tunnel.status)) timer = setTimeout(check, CHECK_EVERY);
  if (isNews) onChange();
}

/** What has gone wrong with the tunnel; empty if nothing. */
export function tunnelTrouble() {
  if (latest?.status === "reconnecting") return WORDS.reconnecting;
  return latest?.status === "failed" ? `${WORDS.failed} ${latest.cause}` : "";
}

function check() {
  ask("/tunnel").then(noteTunnel, () => noteTunnel(latest));
}
