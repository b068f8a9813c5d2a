/** @import { Link } from "./protocol.d.ts" */
import { button, h } from "./dom.js";

/**
 * @param {Link} link
 * @param {string} label
 */
export function shareable(link, label) {
  const field = h("input", { type: "text", readonly: true, value: link.url, "aria-label": label });
  const said = h("p", { class: "small", role: "status" });
  const copy = async () => {
    field.select();
    // navigator.clipboard is missing on plain HTTP, which is how friends on a network come in.
    const copied = document.execCommand("copy");
    said.textContent = copied ? "Copied." : "Selected: copy it with your keyboard or a long press.";
  };
  return [
    h("img", { class: "qr", src: link.qr, alt: `QR code of the ${label.toLowerCase()}` }),
    h("div", { class: "name-form" }, field, button("Copy link", copy, "gold")),
    said,
  ];
}
