/** @import { ListedGame, Settings } from "../protocol.d.ts" */
import { checkbox, h } from "../dom.js";
import offered from "../games.js";
import { capital } from "../words.js";
import { field, numberMenu } from "./fields.js";
import { gameFields } from "./games.js";
import { stakesFields } from "./stakes.js";

document.head.append(h("link", { rel: "stylesheet", href: "/static/css/settings.css" }));

/**
 * @param {Settings} settings
 * @param {ListedGame[]} listed Their games in words.
 * @param {string} submitLabel
 * @param {(read: () => Settings, submit: HTMLButtonElement) => void} save `read` throws if the form
 *   is incomplete.
 */
export function settingsForm(settings, listed, submitLabel, save) {
  const name = h("input", { type: "text", maxlength: 40, autocomplete: "off" });
  [name.value, name.placeholder] = [settings.name, "Optional, like Friday night"];
  const [games, stakes] = [gameFields(settings, listed), stakesFields(settings)];
  const seats = numberMenu([2, 3, 4, 5, 6, 7, 8], settings.seats, String);
  seats.addEventListener("change", () => games.setSeats(+seats.value));
  const clock = numberMenu([0, 15, 30, 60, 120], settings.clock, (seconds) =>
    seconds ? `${seconds} seconds` : "No clock",
  );
  const rules = houseRules(settings, games.names);
  const submit = h("button", { class: "gold big" }, submitLabel);

  const read = () => ({
    name: name.value,
    ...games.read(),
    ...stakes.read(),
    ...rules.read(),
    seats: +seats.value,
    clock: +clock.value,
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save(read, submit);
  };
  return h(
    "form",
    { class: "settings table-settings", onsubmit, onchange: rules.explain },
    field("Table name", name),
    games.element,
    stakes.element,
    h("div", { class: "pair" }, field("Seats", seats), field("Turn clock", clock)),
    rules.element,
    h("footer", {}, submit),
  );
}

/**
 * @param {{ rules: string, seen_cards: boolean }} settings
 * @param {() => string[]} chosenGames
 */
export function houseRules(settings, chosenGames) {
  const ruleSets = Object.keys(offered.games.stud.rules).map((value) =>
    h("option", { value, selected: value === settings.rules }, capital(value)),
  );
  const [rules, about] = [h("select", {}, ...ruleSets), h("span")];
  let seenCards = settings.seen_cards;

  /** Who acts first depends on the game as well. */
  function explain() {
    const [first, ...others] = chosenGames().filter((game) => game in offered.games);
    const { title, rules: words } = offered.games[first ?? "stud"];
    const isAlike =
      first && others.every((x) => offered.games[x].rules[rules.value] === words[rules.value]);
    about.textContent = `${isAlike ? "" : `In ${title}: `}${words[rules.value]}`;
  }

  explain();
  const element = h(
    "details",
    { class: "house-rules" },
    h("summary", {}, "House rules"),
    field("Rule set", rules, about),
    checkbox("Keep a grid of the cards seen", seenCards, (on) => {
      seenCards = on;
    }),
  );
  return { element, explain, read: () => ({ rules: rules.value, seen_cards: seenCards }) };
}
