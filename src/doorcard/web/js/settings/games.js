/** @import { Game, GameRules, ListedGame, Settings } from "../protocol.d.ts" */
import { button, h, paint, toast } from "../dom.js";
import { nameOf, titleOf } from "../game-list.js";
import { openGameMaker, savedGames } from "../games/maker.js";
import { rulesButton } from "../games/rules.js";
import offered from "../games.js";
import { field, numberMenu } from "./fields.js";

/** @typedef {{ game: string | Game, about: string, page: string, max_players: number }} Entry */
/** @typedef {keyof typeof MODES} Mode */

const MODES = { one: "One game", rotation: "Rotation", pick: "Dealer's choice" };
const USUAL_ROTATION = ["razz", "stud", "stud8"];

/** @param {number} hands */
function handsInWords(hands) {
  return { 0: "One round", 1: "One hand" }[hands] ?? `${hands} hands`;
}

/**
 * What the table plays: one game, a rotation, or the list that the dealer picks from.
 * @param {Settings} settings
 * @param {ListedGame[]} listed The table's present games, which may be another host's own.
 * @param {boolean} isTournament If so, nobody picks, and a game lasts a fixed number of hands.
 */
export function gameFields(settings, listed, isTournament = false) {
  /** @type {Map<string, Entry>} */
  const entries = new Map(Object.entries(offered.games).map(([game, x]) => [game, { ...x, game }]));
  for (const game of settings.games) {
    const words = listed.find(({ name }) => name === nameOf(game));
    if (typeof game !== "string" && words) entries.set(game.name, { ...words, game });
  }
  const names = settings.games.map(nameOf);
  /** @type {Mode} */
  let mode = settings.dealers_choice ? "pick" : names.length > 1 ? "rotation" : "one";
  /** Each mode keeps its own choice, so that looking at another loses nothing. */
  const chosen = { one: [names[0]], rotation: USUAL_ROTATION, pick: Object.keys(offered.games) };
  chosen[mode] = names;

  const lengths = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20].slice(isTournament ? 1 : 0);
  const handsAGame = numberMenu(lengths, settings.hands_a_game, handsInWords);
  const handsAPick = numberMenu(lengths, settings.hands_a_pick, handsInWords);
  const pickClock = numberMenu([15, 30, 60, 120], settings.pick_clock, (n) => `${n} seconds`);
  const select = h("select", { onchange: () => choose([select.value]) });
  const [about, summary, notes] = [h("span"), h("summary"), h("small", { "aria-live": "polite" })];
  const list = h("div", { class: "game-list", tabindex: -1 });
  const several = h("details", {}, summary, list);
  const parts = {
    one: field("Game", select, about),
    rotation: field("Each game lasts", handsAGame),
    pick: h(
      "div",
      { class: "pair" },
      field("Each pick lasts", handsAPick),
      field("Time to pick", pickClock),
    ),
  };
  /** @type {Mode[]} */
  const allowed = isTournament ? ["one", "rotation"] : ["one", "rotation", "pick"];
  const modes = allowed.map((each) => {
    const onchange = () => {
      mode = each;
      show();
    };
    const radio = h("input", { type: "radio", name: "mode", checked: each === mode, onchange });
    return h("label", {}, radio, MODES[each]);
  });
  const make = button("Make your own game", () => openGameMaker(addMade), "link");
  const element = h(
    "fieldset",
    {},
    h("legend", { class: "unseen" }, "What is played"),
    h("div", { class: "segments" }, ...modes),
    several,
    ...Object.values(parts),
    notes,
    make,
  );
  let seats = settings.seats;

  const chosenEntries = () => chosen[mode].flatMap((name) => entries.get(name) ?? []);

  /** @param {string[]} games */
  function choose(games) {
    chosen[mode] = games;
    show();
  }

  /** @param {GameRules} made */
  function addMade(made) {
    const { name } = made.game;
    entries.set(name, made);
    choose(mode === "one" ? [name] : [...new Set([...chosen[mode], name])]);
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Entry} entry */
  function row({ game, about }) {
    const name = nameOf(game);
    const place = chosen[mode].indexOf(name) + 1;
    const onchange = () =>
      choose(place ? chosen[mode].filter((x) => x !== name) : [...chosen[mode], name]);
    const box = h("input", { type: "checkbox", checked: place > 0, "data-key": name, onchange });
    const order = mode === "rotation" && place > 0 && h("span", { class: "order" }, place);
    const words = h("span", {}, h("b", {}, titleOf(game)), " ", h("small", {}, about));
    return h("label", { class: "checkbox" }, box, words, order);
  }

  function show() {
    const games = chosenEntries();
    const all = [...entries.values()];
    several.hidden = mode === "one";
    for (const [each, part] of Object.entries(parts)) part.hidden = each !== mode;
    paint(select, [[...entries.keys()]], () =>
      all.map(({ game }) => h("option", { value: nameOf(game) }, titleOf(game))),
    );
    select.value = chosen.one[0];
    const one = entries.get(chosen.one[0]);
    paint(about, one?.page, () => [one?.about, " ", one && rulesButton("Rules", one.page)]);
    const titles = games.map(({ game }) => titleOf(game));
    summary.textContent =
      titles.length > 3 ? `${titles.length} games` : titles.join(", ") || "Choose the games";
    paint(list, [mode, chosen[mode], all.map(({ page }) => page)], () => [
      h(
        "div",
        {},
        h(
          "small",
          {},
          mode === "rotation" ? "They are played in the order that you tick them." : "",
        ),
        games.length > 0
          ? button("Clear", () => choose([]), "link")
          : button("Tick all", () => choose([...entries.keys()]), "link"),
      ),
      ...all.map(row),
    ]);
    notes.textContent = games
      .filter(({ max_players }) => max_players < seats)
      .map(({ game, max_players }) => `${titleOf(game)} deals to ${max_players} at most.`)
      .map((limit, at, limits) =>
        at < limits.length - 1 ? limit : `${limit} Any more take turns to miss a hand, bots first.`,
      )
      .join(" ");
    notes.hidden = !notes.textContent;
  }

  function read() {
    const games = chosenEntries().map(({ game }) => game);
    if (mode !== "one" && games.length < 2) {
      several.open = true;
      throw new Error("Tick at least two games, or choose One game.");
    }
    return {
      games,
      dealers_choice: mode === "pick",
      hands_a_game: +handsAGame.value,
      hands_a_pick: +handsAPick.value,
      pick_clock: +pickClock.value,
    };
  }

  /** @param {number} count */
  function setSeats(count) {
    seats = count;
    show();
  }

  show();
  savedGames().then((saved) => {
    for (const each of saved) entries.set(each.game.name, each);
    show();
  }, toast);
  return { element, read, setSeats, names: () => chosen[mode] };
}
