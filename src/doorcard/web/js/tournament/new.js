/** @import { TournamentCreated } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { find, toast } from "../dom.js";
import offered from "../games.js";
import { openOnce } from "../open-table.js";
import { withPassword } from "../password.js";
import { tournamentForm } from "./form.js";

const club = new URLSearchParams(location.search).get("club");
const settings = { ...offered.tournament, expected: 8 };
const form = tournamentForm(settings, [], "Create tournament", (read, submit) =>
  openOnce(submit, async () => {
    const request = { settings: read(), ...(club && { club }) };
    /** @type {TournamentCreated} */
    const { id } = await withPassword(() => ask("/tournaments", request));
    // Back would otherwise offer to make it again.
    location.replace(`/tournament/${id}`);
  }),
);
find("main").append(form);
if (club) {
  ask(`/clubs/${encodeURIComponent(club)}`).then(({ name }) => {
    find("h1").textContent = `New tournament for ${name}`;
  }, toast);
}
