import { h } from "../dom.js";
import { field } from "./fields.js";

/** @param {{ chip_value: string, currency: string }} given */
export function chipValueFields(given) {
  const text = { type: "text", autocomplete: "off" };
  const value = h("input", { ...text, inputmode: "decimal", value: given.chip_value });
  const currency = h("input", { ...text, maxlength: 12, value: given.currency });
  value.placeholder = "none";
  currency.placeholder = "$, €, kr";
  // People type the sign with the amount, as in $0.25 or 2 kr.
  value.addEventListener("change", () => {
    const [, before, number, after] = value.value.match(/^([^\d.,+-]*)([\d.,]+)(\D*)$/) ?? [];
    const sign = `${before ?? ""}${after ?? ""}`.trim();
    if (sign) [value.value, currency.value] = [number, sign];
  });
  return {
    value,
    fields: [field("Chip value", value), field("Currency", currency)],
    read: () => ({ chip_value: value.value, currency: currency.value }),
  };
}
