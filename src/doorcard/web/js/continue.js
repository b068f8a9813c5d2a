import { ask } from "./api.js";
import { find, toast } from "./dom.js";

const [token, table] = location.hash.slice(1).split("/");

find("#continue").addEventListener("click", () => {
  const next = /^[\w-]+$/.test(table ?? "") ? `/t/${table}` : "/";
  ask("/handover/finish", { token }).then(() => location.replace(next), toast);
});
