/** @import { Club, ClubResults } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { button, find, h, paint, section } from "../dom.js";
import { openInvitation } from "../invitation.js";
import { counted } from "../tournament/words.js";
import { gamesSection, newTable } from "./games.js";
import { membersSection, requestList } from "./members.js";
import { askFor, CHANGED, change, clubApi, clubId, menu, textBox } from "./parts.js";
import { openPrivateLink, reminder } from "./private-link.js";
import { leaderboard, nightRow, openHistory } from "./results.js";

const REFRESH_EVERY = 4000;
const NIGHTS_LISTED = 8;
/** The answers for someone who was removed, and for a club that was deleted. */
const SHUT_OUT = [403, 404];
const ALL_SEASONS = "all";

/** What the viewer has chosen. It is kept in the address, so that Back returns to it. */
const chosen = new URLSearchParams(location.search);
/** @type {Club} */
let club;
/** @type {ClubResults} */
let results = { leaderboards: [], nights: [], unreadable: 0 };
let [resultsAreOf, asked, timer] = ["", 0, 0];

async function refresh() {
  const own = ++asked;
  clearTimeout(timer);
  try {
    const latest = await ask(clubApi);
    if (own !== asked) return;
    club = latest;
    showClub();
    const wanted = JSON.stringify([season(), club.last_change, club.members]);
    if (wanted !== resultsAreOf) {
      const query = season() === ALL_SEASONS ? "" : `?season=${season()}`;
      const found = await ask(`${clubApi}/results${query}`);
      if (own !== asked) return;
      [results, resultsAreOf] = [found, wanted];
    }
    showResults();
  } catch (error) {
    if (own !== asked || !(error instanceof Error)) return;
    if (SHUT_OUT.includes(Number(error.cause))) return location.reload();
    paint(find("#about"), error.message, () => [error.message]);
  }
  // A host's hidden tab goes on asking, so that its title can show a request to join.
  if (!document.hidden || club?.you.role !== "member") timer = setTimeout(refresh, REFRESH_EVERY);
}

function season() {
  const numbers = club.seasons.map(({ number }) => String(number));
  const wanted = chosen.get("season") ?? "";
  return [ALL_SEASONS, ...numbers].includes(wanted) ? wanted : String(numbers.length);
}

function board() {
  const { leaderboards } = results;
  return leaderboards.find(({ key }) => key === chosen.get("board")) ?? leaderboards.at(0);
}

/**
 * @param {string} what
 * @param {string} value
 */
function choose(what, value) {
  chosen.set(what, value);
  history.replaceState(null, "", `?${chosen}`);
  refresh();
}

function showClub() {
  const { name, you, members, requests, tables, tournaments, private_link_made } = club;
  document.title = `${requests.length ? "● " : ""}${name} · Doorcard`;
  find("h1 bdi").textContent = name;
  const size = counted(members.filter((member) => !member.is_removed).length, "members");
  paint(find("#about"), [size, you.name], () => [`${size} · You are `, h("bdi", {}, you.name)]);
  const isHost = you.role !== "member";
  paint(find("#actions"), isHost, () => [
    isHost && button("New table", () => newTable(club), "gold"),
    isHost && button("New tournament", () => location.assign(`/tournaments/new?club=${clubId}`)),
    button("Invite", () => openInvitation(`${clubApi}/invitation`, "ask to join the club")),
    button("My private link", () => openPrivateLink(club)),
  ]);
  paint(find("#reminder"), private_link_made, () => [reminder(club)]);
  paint(find("#requests"), [requests, members], () => [
    requests.length > 0 && section("Asking to join", requestList(club)),
  ]);
  paint(find("#games"), [tables, tournaments, you], () => [gamesSection(club)]);
  paint(find("#members"), [members, you, name], () => [
    membersSection(club, (person) => openHistory(person, results, board()?.key ?? "")),
  ]);
}

function showResults() {
  const [shown, { nights, unreadable }] = [board(), results];
  const none =
    club.seasons.length > 1
      ? "No results yet in this season. The other seasons and their nights are in the menu."
      : "No results yet. Every hand at the club's tables counts, and every tournament.";
  paint(find("#leaderboard"), [results, shown?.key, season(), club.seasons, club.you], () => [
    section(
      "Leaderboard",
      h("div", { class: "choices" }, seasonMenu(), shown && boardMenu(shown.key)),
      ...(shown ? leaderboard(shown, results, club.you.id) : [h("p", { class: "small" }, none)]),
      unreadable > 0 &&
        h("p", {}, `Part of the log of ${counted(unreadable, "games")} could not be read.`),
      club.you.role === "owner" && h("div", { class: "buttons" }, ...seasonButtons()),
    ),
  ]);
  const listed = chosen.has("nights") ? nights : nights.slice(0, NIGHTS_LISTED);
  const isHost = club.you.role !== "member";
  paint(find("#nights"), [listed, nights.length, isHost], () => [
    nights.length > 0 &&
      section(
        "Past nights",
        h("ul", { class: "tables" }, ...listed.map((night) => nightRow(night, isHost))),
        listed.length < nights.length &&
          button(`Show all ${nights.length}`, () => choose("nights", "all")),
      ),
  ]);
}

function seasonMenu() {
  /** @type {[string, string][]} */
  const seasons = club.seasons.map(({ number, name }) => [String(number), name]);
  return chooser(
    "Season",
    "season",
    menu([...seasons.toReversed(), [ALL_SEASONS, "All seasons"]], season()),
  );
}

/** @param {string} key */
function boardMenu(key) {
  /** @type {[string, string][]} */
  const boards = results.leaderboards.map((each) => [each.key, each.title]);
  return chooser("Ranked by", "board", menu(boards, key));
}

/**
 * @param {string} label
 * @param {string} what
 * @param {HTMLSelectElement} select
 */
function chooser(label, what, select) {
  select.dataset.key = select.ariaLabel = label;
  select.addEventListener("change", () => choose(what, select.value));
  return select;
}

function seasonButtons() {
  const shown = club.seasons.find(({ number }) => String(number) === season());
  const label = "Season name";
  const start = () => {
    const control = textBox(`Season ${club.seasons.length + 1}`, 40);
    const note = "The leaderboard starts again from now. Earlier seasons are kept.";
    askFor("New season", { label, control, note }, "Start season", (name) => {
      chosen.delete("season");
      history.replaceState(null, "", `?${chosen}`);
      return change("/seasons", { name });
    });
  };
  const rename = () =>
    askFor("Rename season", { label, control: textBox(shown?.name ?? "", 40) }, "Save", (name) =>
      change(`/seasons/${shown?.number}/name`, { name }),
    );
  return [button("New season", start), shown && button("Rename season", rename)];
}

addEventListener(CHANGED, refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
// The Back button restores this page from memory, with its dialog open.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelector("dialog")?.close();
  refresh();
});
