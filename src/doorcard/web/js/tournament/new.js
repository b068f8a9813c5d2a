/** @import { Club, TournamentCreated, TournamentState } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { find, toast } from "../dom.js";
import offered from "../games.js";
import { openOnce } from "../open-table.js";
import { withPassword } from "../password.js";
import { tournamentForm } from "./form.js";

const club = new URLSearchParams(location.search).get("club");

/** A club's tournament begins as its last one was, so that a weekly one is set up once. */
async function clubsLast() {
  if (!club) return;
  /** @type {Club} */
  const { name, last_tournament } = await ask(`/clubs/${encodeURIComponent(club)}`);
  find("h1").textContent = `New tournament for ${name}`;
  /** @type {TournamentState | null} */
  const last = last_tournament && (await ask(`/tournaments/${last_tournament}`));
  return last;
}

const last = await clubsLast().catch(toast);
const settings = last
  ? { ...last.settings, starts_at: null }
  : { ...offered.tournament, expected: 8 };
const form = tournamentForm(settings, last?.own_games ?? [], "Create tournament", (read, submit) =>
  openOnce(submit, async () => {
    const request = { settings: read(), ...(club && { club }) };
    /** @type {TournamentCreated} */
    const { id } = await withPassword(() => ask("/tournaments", request));
    // Back would otherwise offer to make it again.
    location.replace(`/tournament/${id}`);
  }),
);
find("main").append(form);
