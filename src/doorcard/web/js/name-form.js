import { h } from "./dom.js";
import { prefer } from "./preferences.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {(name: string) => Promise<boolean>} save
 */
export function nameForm(label, name, save) {
  const field = h("input", {
    type: "text",
    value: name,
    "aria-label": "Your name",
    placeholder: "Your name",
    autocomplete: "nickname",
    "data-key": "name",
    maxlength: 20,
    required: true,
  });
  const submit = h("button", { class: "gold" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    if (await save(field.value)) prefer("name", field.value);
    submit.disabled = false;
  };
  return h("form", { class: "name-form", onsubmit }, field, submit);
}
