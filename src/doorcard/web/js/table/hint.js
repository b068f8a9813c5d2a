/** @import { Hint } from "../protocol.d.ts" */
import { adviceCard } from "../advice.js";
import { ask } from "../api.js";
import { button, h, openDialog } from "../dom.js";
import { tableId } from "./table-id.js";

async function openHint() {
  const { body } = openDialog("Hint", h("p", { role: "status" }, "Playing the hand out…"));
  try {
    /** @type {Hint} */
    const hint = await ask(`/tables/${tableId}/hint`);
    body.replaceChildren(...adviceCard(hint.advice, null), h("p", { class: "small" }, hint.caveat));
  } catch (refusal) {
    body.replaceChildren(h("p", {}, refusal instanceof Error && refusal.message));
  }
}

export function hintButton() {
  const made = button("Hint", openHint, "hint");
  made.setAttribute("aria-keyshortcuts", "h");
  return made;
}
