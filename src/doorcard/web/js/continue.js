import { ask } from "./api.js";
import { find, toast } from "./dom.js";

find("#continue").addEventListener("click", () => {
  // Read now: opening another link in this tab changes the hash without loading the page again.
  const [token, table] = location.hash.slice(1).split("/");
  const next = /^[\w-]+$/.test(table ?? "") ? `/t/${table}` : "/";
  ask("/handover/finish", { token }).then(() => location.replace(next), toast);
});
addEventListener("hashchange", () => document.querySelector(".toast")?.remove());
