/** @import { Created } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { find } from "../dom.js";
import { openOnce } from "../open-table.js";
import { withPassword } from "../password.js";
import { preference } from "../preferences.js";

const [name, yourName] = /** @type {HTMLInputElement[]} */ (["#club-name", "#your-name"].map(find));
yourName.value ||= preference("name");
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  openOnce(find("#create"), async () => {
    const request = { name: name.value, your_name: yourName.value };
    /** @type {Created} */
    const club = await withPassword(() => ask("/clubs", request));
    location.replace(`/club/${club.id}`);
  });
});
