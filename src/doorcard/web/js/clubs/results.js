// The leaderboard, the past nights, and one member's results over time.

/** @import { Amount, ClubResults, Leaderboard, Night, NightLine, Standing } from "../protocol.d.ts" */
/** @typedef {{ member: string, name: string }} Person */
import { day } from "../dates.js";
import { button, h, openDialog, paint } from "../dom.js";
import { field } from "../settings/fields.js";
import { lineColours, resultsChart } from "../summary/chart.js";
import { ordinal } from "../tournament/words.js";
import { chips, result } from "../words.js";
import { editNight } from "./night.js";
import { menu } from "./parts.js";

const NAMES_LISTED = 8;

/**
 * @param {Leaderboard} board
 * @param {ClubResults} results
 * @param {string} you
 */
export function leaderboard(board, results, you) {
  const colours = lineColours(board.standings.map(chartLine));
  /** @param {Standing} standing */
  const row = (standing) => {
    const { member, name, place, played, wins, total } = standing;
    const swatch = h("i");
    swatch.style.background = colours.get(member) ?? "";
    const onclick = () => openHistory(standing, results, board.key);
    const who = h(
      "button",
      { type: "button", "data-key": member, onclick },
      swatch,
      h("bdi", {}, name),
    );
    return h(
      "tr",
      { class: member === you && "you" },
      h("td", {}, place),
      h("th", { scope: "row" }, who),
      h("td", {}, played),
      h("td", {}, wins),
      h("td", {}, amount(total, board)),
    );
  };
  const headings = ["#", "Member", "Played", board.kind === "table" ? "Ahead" : "Won", "Total"];
  return [
    h(
      "table",
      { class: "standings", "aria-label": board.title },
      h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
      h("tbody", {}, ...board.standings.map(row)),
    ),
    h("p", { class: "small" }, board.note),
    chart(board, board.standings, results.nights),
  ];
}

/**
 * @param {Night} night
 * @param {boolean} canEdit
 */
export function nightRow(night, canEdit) {
  const lines = night.lines.slice(0, NAMES_LISTED).map((line) => {
    const name = h("bdi", {}, line.name);
    return line.place
      ? h("span", {}, `${ordinal(line.place)} `, name, " ", line.won > 0 && result(line.won))
      : h("span", {}, name, " ", result(line.won));
  });
  const more = night.lines.length - lines.length;
  const who = h(
    "span",
    { class: "lines" },
    ...lines,
    more > 0 && h("span", {}, `and ${more} more`),
  );
  const row = nightLink(night, h("span", {}, ...titled(night), h("small", {}, night.about), who));
  if (canEdit) {
    const edit = button("Edit", () => editNight(night));
    edit.dataset.key = `edit ${night.id} ${night.first_hand}`;
    row.append(edit);
  }
  return row;
}

/**
 * @param {Person} person
 * @param {ClubResults} results
 * @param {string} key Of the leaderboard to begin with.
 */
export function openHistory({ member, name }, { leaderboards, nights }, key) {
  const boards = leaderboards.filter((board) => board.standings.some((s) => s.member === member));
  if (!boards.length) return openDialog(name, h("p", {}, "No results in this season."));
  const choice = menu(
    boards.map((board) => [board.key, board.title]),
    key,
  );
  const history = h("div", { class: "history" });
  const show = () => {
    const board = boards[choice.selectedIndex];
    const own = board.standings.filter((standing) => standing.member === member);
    const played = nights.filter((night) => lineOf(night, member)?.amounts[board.key]);
    const place = `${ordinal(own[0].place)} of ${board.standings.length}, with `;
    paint(history, board.key, () => [
      h("p", {}, place, amount(own[0].total, board)),
      chart(board, own, played),
      h("ul", { class: "tables" }, ...played.map((night) => historyRow(night, member, board))),
    ]);
  };
  choice.addEventListener("change", show);
  show();
  return openDialog(name, field("Results in", choice), history);
}

/**
 * @param {Night} night
 * @param {string} member
 * @param {Leaderboard} board
 */
function historyRow(night, member, board) {
  const { place, won, amounts } = /** @type {NightLine} */ (lineOf(night, member));
  const inChips = won ? `${won < 0 ? "Lost" : "Won"} ${chips(Math.abs(won))} chips` : "Broke even";
  const outcome = place ? `${ordinal(place)} of ${night.size}` : inChips;
  const about = h("span", {}, ...titled(night), h("small", {}, outcome));
  return nightLink(night, about, amount(amounts[board.key], board));
}

/**
 * Each member's running total.
 * @param {Leaderboard} board
 * @param {Standing[]} standings
 * @param {Night[]} nights The newest first.
 */
function chart({ key, kind, title }, standings, nights) {
  const counted = nights.filter((night) => night.lines[0]?.amounts[key]).toReversed();
  /** @param {string} member */
  const totals = (member) => {
    let total = 0;
    return [
      0,
      ...counted.map((night) => (total += lineOf(night, member)?.amounts[key].value ?? 0)),
    ];
  };
  return (
    standings.length > 0 &&
    resultsChart({
      lines: standings.map(chartLine),
      steps: [0, ...counted.map((_, before) => before + 1)],
      results: Object.fromEntries(standings.map(({ member }) => [member, totals(member)])),
      across: kind === "table" ? "Nights played" : "Tournaments played",
      label: `${title}: the running total after each game.`,
    })
  );
}

/** @param {Standing} standing */
function chartLine({ member, name, total }) {
  return { id: member, name, is_bot: false, result: total.value };
}

/**
 * @param {Night} night
 * @param {string} member
 */
function lineOf(night, member) {
  return night.lines.find((line) => line.member === member);
}

/**
 * @param {Amount} shown
 * @param {Leaderboard} board
 */
function amount({ value, text }, { kind }) {
  const style = kind === "table" && value ? (value > 0 ? "up" : "down") : "";
  return h("span", { class: `result ${style}` }, text);
}

/** @param {Night} night */
function titled({ name, kind, started }) {
  const title = name || (kind === "table" ? "Cash game" : "Tournament");
  return [h("b", {}, h("bdi", {}, title)), " ", h("span", { class: "day" }, day(started))];
}

/**
 * @param {Night} night
 * @param {...Node} children
 */
function nightLink({ id, kind, first_hand }, ...children) {
  const href = kind === "table" ? `/t/${id}/summary?first_hand=${first_hand}` : `/tournament/${id}`;
  return h("li", {}, h("a", { href, "data-key": href }, ...children));
}
