/** @typedef {"name" | "muted" | "four-colour" | "keys-off" | "game" | "bots"} Preference */

/** On a club's pages, the name is the member's. @param {Preference} key */
export function preference(key) {
  return (key === "name" ? document.body.dataset.name : null) ?? localStorage.getItem(key) ?? "";
}

/**
 * @param {Preference} key
 * @param {string | boolean} value
 */
export function prefer(key, value) {
  localStorage.setItem(key, value ? String(value) : "");
  showPreferences();
}

function showPreferences() {
  document.documentElement.classList.toggle("four-colour", !!preference("four-colour"));
  const mute = document.querySelector("#mute");
  mute?.setAttribute("aria-pressed", String(!!preference("muted")));
}

showPreferences();
