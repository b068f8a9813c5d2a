import { button, h, openDialog, toast } from "./dom.js";

/**
 * Fetched first, so that a refusal is a message and not a saved file.
 * @param {string} address
 */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error((await response.json()).detail);
  const name = /"(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} title
 * @param {string} path
 * @param {boolean} isHomeGame
 */
export function openExport(title, path, isHomeGame) {
  /** @param {string} form */
  const save = (form) => () => download(`${path}?form=${form}`).catch(toast);
  const home =
    "Other tools may reject hands played under home rules, where a different player opens.";
  openDialog(
    title,
    h("p", {}, "The file holds only the cards that this seat saw."),
    h("p", { class: isHomeGame ? "" : "small" }, home),
    h(
      "div",
      { class: "buttons" },
      button("PHH", save("phh"), "gold"),
      button("PokerStars-style text", save("text"), "gold"),
    ),
  );
}
