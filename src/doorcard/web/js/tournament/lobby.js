/** @import { TournamentState } from "../protocol.d.ts" */
import { find, paint } from "../dom.js";
import { followTournament } from "./follow.js";
import { Overview } from "./overview.js";
import { isRunning, titleOf } from "./standing.js";

/** @type {Overview | undefined} */
let overview;
let [outage, trouble, leavingFor] = ["", "", ""];

const ask = followTournament(location.pathname.split("/")[2], receive, (reason) => {
  outage = reason;
  showBanner();
});

/** @param {TournamentState} state */
function receive(state) {
  if (state.your_table && isRunning(state)) {
    // The table takes this page's place, so that Back does not lead here and to the table again.
    if (leavingFor !== state.your_table) location.replace(`/t/${state.your_table}`);
    leavingFor = state.your_table;
    find("h1").textContent = "Taking you to your table…";
    return;
  }
  find("h1").textContent = titleOf(state.settings);
  document.title = `${titleOf(state.settings)} · Doorcard`;
  trouble = state.trouble ?? "";
  showBanner();
  if (overview) return overview.show(state);
  overview = new Overview(state, ask, (tableId) => location.assign(`/t/${tableId}`));
  find("main").append(overview.element);
}

function showBanner() {
  paint(find("#trouble"), outage || trouble, () => [outage || trouble]);
}
