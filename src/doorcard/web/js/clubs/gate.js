// The two ways into a club: asking to join, and a member's private link.

/** @import { JoinStatus } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { find, toast } from "../dom.js";
import { nameForm } from "../name-form.js";
import { openOnce } from "../open-table.js";
import { preference } from "../preferences.js";

const CHECK_EVERY = 2000;
const DELETED = 404;
const club = find("main").dataset.club;
const code = /** @type {HTMLInputElement} */ (find("#code"));
let isWaiting = false;

/** @param {JoinStatus} answer */
function show({ status }) {
  if (status === "member") location.reload();
  else if (status === "waiting")
    find("#answer").textContent =
      "You have asked to join. This page opens by itself when a host lets you in.";
  else if (isWaiting) find("#answer").textContent = "The host did not let you in.";
  isWaiting = status !== "outside";
  find("#joining").hidden = isWaiting;
  if (status === "waiting") setTimeout(check, CHECK_EVERY);
}

function check() {
  ask(`/join/${club}`).then(show, ({ cause }) =>
    cause === DELETED ? location.reload() : setTimeout(check, CHECK_EVERY),
  );
}

/** @param {string} name */
async function askToJoin(name) {
  const answer = await ask(`/join/${club}`, { name }).catch(toast);
  if (answer) show(answer);
  return !!answer;
}

/** The secret must not stay in the address bar, from where it might be sent as the club's link. */
function takeLinkFromAddress() {
  if (!location.hash) return;
  code.value = location.hash;
  history.replaceState(null, "", location.pathname);
  showField(false);
}

/** @param {boolean} isWanted */
function showField(isWanted) {
  code.hidden = find("#how-to-paste").hidden = !isWanted;
  find("#continue").className = isWanted ? "" : "gold big";
}

find("#returning").addEventListener("submit", (event) => {
  event.preventDefault();
  openOnce(find("#continue"), async () => {
    await ask("/private-link", { code: code.value }).catch((error) => {
      showField(true);
      throw error;
    });
    const linksClub = code.value.match(/#[\w-]+\/([\w-]{22})/)?.[1];
    if (club) location.reload();
    else location.replace(linksClub ? `/club/${linksClub}` : "/");
  });
});

if (club) {
  find("#joining").append(nameForm("Ask to join", preference("name"), askToJoin));
  check();
} else {
  takeLinkFromAddress();
  addEventListener("hashchange", takeLinkFromAddress);
}
