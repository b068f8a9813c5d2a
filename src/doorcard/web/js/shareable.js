/** @import { Link } from "./protocol.d.ts" */
import { button, h } from "./dom.js";

const LOOPBACK = /^(127(\.\d+){3}|\[::1?\]|0\.0\.0\.0|(.+\.)?localhost)$/;
const HOW_TO_OPEN =
  "To reach other devices, whoever started Doorcard can press Invite at any table and then " +
  "“Open to my network”, or give the room a public address. Then come back here for a new link.";

/**
 * A link with its QR code and a button to copy it, for a dialog.
 * @param {Link} link
 * @param {string} label
 */
export function shareable(link, label) {
  const field = h("input", { type: "text", readonly: true, value: link.url, "aria-label": label });
  const status = h("p", { class: "small", role: "status" });
  const copy = async () => {
    field.select();
    // navigator.clipboard is missing on plain HTTP, which is how friends on the same network connect.
    const copied = document.execCommand("copy");
    status.textContent = copied
      ? "Copied."
      : "Selected: copy it with your keyboard or a long press.";
  };
  // An invitation has its own words for its reach, and the button that changes it.
  const isLocal = !("reach" in link) && LOOPBACK.test(new URL(link.url).hostname);
  return [
    isLocal && h("p", {}, h("b", {}, "Only this computer can open this link. "), HOW_TO_OPEN),
    h("img", { class: "qr", src: link.qr, alt: `QR code of the ${label.toLowerCase()}` }),
    h("div", { class: "name-form" }, field, button("Copy link", copy, "gold")),
    status,
  ];
}
