// What the parts of a club's page share.

/** @import { Child } from "../dom.js" */
import { ask } from "../api.js";
import { h, openDialog, toast } from "../dom.js";
import { field } from "../settings/fields.js";

export const clubId = document.body.dataset.club;
export const clubApi = `/clubs/${clubId}`;
/** Sent to the window after this page has changed the club. */
export const CHANGED = "clubchanged";

/**
 * Asks the server for a change. Once it is made, any dialog closes.
 * @param {string} path
 * @param {object} body
 */
export async function change(path, body = {}) {
  try {
    await ask(clubApi + path, body);
    document.querySelector("dialog")?.close();
  } catch (error) {
    toast(error);
  }
  dispatchEvent(new Event(CHANGED));
}

/**
 * @param {string} title
 * @param {Child[]} parts
 * @param {string} submitLabel
 * @param {() => Promise<void>} save
 */
export function formDialog(title, parts, submitLabel, save) {
  const submit = h("button", { class: "gold big" }, submitLabel);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await save();
    submit.disabled = false;
  };
  openDialog(title, h("form", { class: "settings", onsubmit }, ...parts, submit));
}

/**
 * A dialog with one field and one button.
 * @param {string} title
 * @param {{ label: string, control: HTMLInputElement | HTMLSelectElement, note?: string }} asked
 * @param {string} submitLabel
 * @param {(value: string) => Promise<void>} save
 */
export function askFor(title, { label, control, note }, submitLabel, save) {
  const parts = [field(label, control), note && h("p", { class: "small" }, note)];
  formDialog(title, parts, submitLabel, () => save(control.value));
  control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/**
 * @param {string} value
 * @param {number} maxlength
 */
export function textBox(value, maxlength) {
  return h("input", { type: "text", value, maxlength, required: true, autocomplete: "off" });
}

/**
 * @param {[string, string][]} choices Each value, and its words.
 * @param {string} [chosen]
 */
export function menu(choices, chosen) {
  const options = choices.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  return h("select", {}, ...options);
}
