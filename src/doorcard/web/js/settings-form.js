/** @import { Settings } from "./protocol.d.ts" */
import { checkbox, h, toast } from "./dom.js";
import { chips } from "./words.js";

/** @type {Settings} */
export const USUAL = {
  games: ["stud"],
  rules: "home",
  stakes: { ante: 1, bring_in: 2, small_bet: 5, big_bet: 10 },
  chips: 300,
  seats: 6,
  clock: 30,
  seen_cards: true,
};

/** @type {Record<string, [string, string]>} */
const GAME_CHOICES = {
  stud: ["Seven Card Stud", "The best high hand wins."],
  stud8: ["Eight-or-Better", "The best high and the best low split the pot."],
  razz: ["Razz", "The lowest hand wins."],
  "stud,razz,stud8": ["All three in turn", "The game changes every eight hands."],
};
/** @type {Record<string, [string, string]>} */
const RULE_CHOICES = {
  home: ["Home", "The highest single up card acts first. Three raises a round."],
  casino: ["Casino", "The best hand showing acts first. Two players may raise without limit."],
  online: ["Online", "The best hand showing acts first. Three raises, and you may always fold."],
};

/**
 * @param {string} label
 * @param {Record<string, [string, string]>} choices Each value's name, and its meaning.
 * @param {string | number} chosen
 */
function choice(label, choices, chosen) {
  const options = Object.entries(choices).map(([value, [name]]) =>
    h("option", { value, selected: value === String(chosen) }, name),
  );
  const id = `choose-${label.replace(" ", "-")}`;
  const select = h("select", { id, "aria-describedby": `${id}-hint` }, ...options);
  const hint = h("small", { id: `${id}-hint` });
  const explain = () => {
    hint.textContent = choices[select.value][1];
  };
  select.addEventListener("change", explain);
  explain();
  const field = h("div", { class: "field" }, h("label", { for: id }, label), select, hint);
  return { select, field };
}

/**
 * @param {number[]} values
 * @param {(value: number) => [string, string]} describe
 */
function numbered(values, describe) {
  return Object.fromEntries(values.map((value) => [value, describe(value)]));
}

/**
 * @param {Settings} settings
 * @param {string} submitLabel
 * @param {(settings: Settings) => Promise<unknown>} save
 */
export function settingsForm(settings, submitLabel, save) {
  const current = settings.stakes;
  /** @param {number} small */
  const stakesOf = (small) =>
    small === current.small_bet
      ? current
      : { ante: small / 5, bring_in: (2 * small) / 5, small_bet: small, big_bet: 2 * small };
  const limits = numbered([5, 10, 25, 50, 100, 500, current.small_bet], (small) => {
    const { ante, bring_in, big_bet } = stakesOf(small);
    return [`${chips(small)}/${chips(big_bet)}`, `Ante ${ante}, bring-in ${bring_in}.`];
  });
  const clocks = numbered([0, 15, 30, 60, 120, settings.clock], (seconds) =>
    seconds ? [`${seconds} seconds`, "Plus a time bank."] : ["No clock", ""],
  );
  const sizes = numbered([2, 3, 4, 5, 6, 7, 8], (count) => [String(count), ""]);
  const games = settings.games.join();
  const game = choice("Game", { [games]: ["As now", ""], ...GAME_CHOICES }, games);
  const rules = choice("Rules", RULE_CHOICES, settings.rules);
  const stakes = choice("Stakes", limits, current.small_bet);
  const seats = choice("Seats", sizes, settings.seats);
  const clock = choice("Turn clock", clocks, settings.clock);
  const range = { type: "number", min: 1, max: 1e6, required: true };
  const buyIn = h("input", { id: "buy-in", value: settings.chips, ...range });
  const followStakes = () => {
    buyIn.value = String(Math.round((settings.chips * +stakes.select.value) / current.small_bet));
  };
  stakes.select.addEventListener("change", followStakes);
  buyIn.addEventListener("input", () => stakes.select.removeEventListener("change", followStakes));
  let seenCards = settings.seen_cards;
  const submit = h("button", { class: "gold big" }, submitLabel);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    await save({
      games: game.select.value.split(","),
      rules: rules.select.value,
      stakes: stakesOf(+stakes.select.value),
      chips: +buyIn.value,
      seats: +seats.select.value,
      clock: +clock.select.value,
      seen_cards: seenCards,
    }).catch((error) => {
      toast(error);
      submit.disabled = false;
    });
  }

  const buyInField = h("div", { class: "field" }, h("label", { for: "buy-in" }, "Chips"), buyIn);
  return h(
    "form",
    { class: "settings", onsubmit },
    game.field,
    rules.field,
    h("div", { class: "pair" }, stakes.field, buyInField),
    h("div", { class: "pair" }, seats.field, clock.field),
    checkbox("Keep a grid of the cards seen", seenCards, (on) => {
      seenCards = on;
    }),
    submit,
  );
}
