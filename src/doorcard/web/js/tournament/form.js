/** @import { ListedGame, SchedulePreview, TournamentSettings } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { button, h, paint } from "../dom.js";
import offered from "../games.js";
import { field, numberMenu } from "../settings/fields.js";
import { houseRules } from "../settings/form.js";
import { gameFields } from "../settings/games.js";
import { chips } from "../words.js";
import { scheduleTable } from "./schedule.js";
import { scheduleEditor } from "./schedule-editor.js";
import { counted, duration, ordinal } from "./words.js";

export const MAX_ENTRANTS = 64;
const MAX_CHIPS = 1_000_000;

/**
 * @param {TournamentSettings} settings
 * @param {ListedGame[]} listed Their games in words.
 * @param {string} submitLabel
 * @param {(read: () => TournamentSettings, submit: HTMLButtonElement) => void} save `read` throws
 *   if the form is incomplete.
 */
export function tournamentForm(settings, listed, submitLabel, save) {
  const name = h("input", { type: "text", maxlength: 40, autocomplete: "off" });
  [name.value, name.placeholder] = [settings.name, "Optional, like Friday night"];
  const { games: chosen, hands_a_game } = settings;
  const games = gameFields(
    { ...offered.defaults, games: chosen, hands_a_game, seats: 0 },
    listed,
    true,
  );
  const stack = numberField(settings.chips, 100, MAX_CHIPS);
  const players = numberField(settings.expected, 2, MAX_ENTRANTS);
  const length = numberMenu([20, 30, 45, 60, 90, 120, 180, 240, 360], settings.minutes, duration);
  const breaks = numberMenu([0, 5, 10, 15], settings.break_minutes, (minutes) =>
    minutes ? `${minutes} min an hour` : "None",
  );
  const late = numberMenu([0, 1, 2, 3, 4, 5, 6, 8, 10], settings.late_levels, (level) =>
    level ? `Through level ${level}` : "None",
  );
  const reEntries = numberMenu([0, 1, 2, 3, 5, 10], settings.re_entries, (count) =>
    count ? `${count} each` : "None",
  );
  const seats = numberMenu([0, 2, 3, 4, 5, 6, 7, 8], settings.seats ?? 0, (count) =>
    count ? String(count) : "As many as fit",
  );
  const clock = numberMenu([15, 30, 60, 120], settings.clock, (seconds) => `${seconds} seconds`);
  const start = startField(settings.starts_at);
  const prizes = prizeFields(settings);
  const rules = houseRules(settings, games.names);
  const submit = h("button", { class: "gold big" }, submitLabel);

  /** The host's own schedule, once they have chosen to edit it. */
  let editor = settings.levels.length ? scheduleEditor(settings.levels) : undefined;
  /** @type {SchedulePreview | undefined} */
  let preview;
  let [asked, timer] = [0, 0];
  const [schedule, problem] = [
    h("div", { class: "rows" }),
    h("p", { class: "problem", role: "status" }),
  ];

  /** @returns {TournamentSettings} */
  function read() {
    const { games: chosen, hands_a_game } = games.read();
    return {
      name: name.value,
      games: chosen,
      hands_a_game,
      ...rules.read(),
      ...prizes.read(),
      chips: +stack.value,
      expected: +players.value,
      minutes: +length.value,
      break_minutes: +breaks.value,
      levels: editor?.read() ?? [],
      late_levels: +late.value,
      re_entries: reEntries.disabled ? 0 : +reEntries.value,
      seats: +seats.value || null,
      clock: +clock.value,
      starts_at: start.read(),
    };
  }

  /** Asks the room what these settings would give. Only the latest answer counts. */
  async function refresh() {
    const own = ++asked;
    const question = async () => {
      checkNumbers(form);
      return ask("/tournaments/schedule", { settings: read(), entrants: +players.value });
    };
    /** @type {SchedulePreview | Error} */
    const answer = await question().catch((error) => error);
    if (own !== asked) return;
    problem.textContent = answer instanceof Error ? answer.message : "";
    if (answer instanceof Error) return;
    preview = answer;
    prizes.show(answer, +players.value);
    showSchedule();
  }

  function showSchedule() {
    /** @param {boolean} isOwn */
    const switchTo = (isOwn) => {
      editor = isOwn && preview ? scheduleEditor(preview.levels) : undefined;
      onChange();
      showSchedule();
    };
    const toggle = button(editor ? "Undo my edits" : "Edit the schedule", () => switchTo(!editor));
    toggle.dataset.key = "edit";
    const about = editor
      ? "This is your own schedule, so it stays as it is, whoever enters."
      : `To find a winner among ${players.value} in about ${duration(+length.value)}. ` +
        "If more than that start, it is fitted to them, unless you edit it.";
    paint(schedule, editor ? "own" : [preview?.levels, late.value, about], () => [
      h("header", {}, h("h2", {}, "Schedule"), (editor || preview) && toggle),
      h("p", { class: "small" }, about),
      editor?.element ?? (preview && scheduleTable(preview.levels, +late.value)),
    ]);
  }

  function onChange() {
    reEntries.disabled = !+late.value;
    length.disabled = breaks.disabled = !!editor;
    rules.explain();
    clearTimeout(timer);
    timer = setTimeout(refresh, preview ? 250 : 0);
  }

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save(read, submit);
  };
  const pair = (/** @type {HTMLElement[]} */ ...two) => h("div", { class: "pair" }, ...two);
  onChange();
  showSchedule();
  const form = h(
    "form",
    { class: "table-settings tournament-form", onsubmit, onchange: onChange, oninput: onChange },
    h(
      "div",
      { class: "settings" },
      field("Tournament name", name),
      games.element,
      pair(field("Starting chips", stack), field("Expected players", players)),
      pair(field("Lasts about", length), field("Breaks", breaks)),
      pair(field("Late entry", late), field("Re-entries", reEntries)),
      prizes.element,
      start.element,
      pair(field("Seats at a table", seats), field("Turn clock", clock)),
      rules.element,
    ),
    schedule,
    h("footer", {}, problem, submit),
  );
  return form;
}

/** @param {HTMLFormElement} form */
function checkNumbers(form) {
  const wrong = form.querySelector("input[type=number]:invalid");
  if (!(wrong instanceof HTMLInputElement)) return;
  const label = wrong.ariaLabel ?? wrong.labels?.[0].textContent;
  throw new Error(
    `${label} needs a whole number from ${chips(+wrong.min)} to ${chips(+wrong.max)}.`,
  );
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function numberField(value, min, max) {
  return h("input", { type: "number", inputmode: "numeric", value, min, max, required: true });
}

/** @param {number | null} planned */
function startField(planned) {
  const input = h("input", { type: "datetime-local" });
  if (planned) {
    const offset = 60 * new Date(planned * 1000).getTimezoneOffset();
    input.valueAsNumber = Math.floor((planned - offset) / 60) * 60_000;
  }
  const first = input.value;
  const hint = "Optional. It starts by itself then, or sooner if you press Start.";
  const read = () =>
    input.value === first ? planned : input.value ? Date.parse(input.value) / 1000 : null;
  return { element: field("Planned start", input, hint), read };
}

/** @param {TournamentSettings} settings */
function prizeFields(settings) {
  const units = ["points", "chips"].map((value) =>
    h("option", { value, selected: value === settings.prize_unit }, value),
  );
  const unit = h("select", {}, ...units);
  const perEntry = numberField(settings.prize_per_entry, 0, MAX_CHIPS);
  const shares = h("input", { type: "text", autocomplete: "off" });
  shares.value = settings.prize_shares.join(", ");
  const result = h("small", { "aria-live": "polite" });
  const element = h(
    "fieldset",
    {},
    h("legend", {}, "Prizes"),
    h(
      "div",
      { class: "across" },
      field("Each entry adds", perEntry),
      field("Paid in", unit),
      field("Split, in %", shares),
    ),
    result,
  );
  const read = () => {
    const typed = shares.value.split(/[\s,;/%-]+/).filter(Boolean);
    if (!typed.every((share) => /^\d+$/.test(share)))
      throw new Error("Give the split as whole percentages, first place first, like 50, 30, 20.");
    return {
      prize_unit: /** @type {"points" | "chips"} */ (unit.value),
      prize_per_entry: +perEntry.value,
      prize_shares: typed.map(Number),
    };
  };
  /**
   * @param {SchedulePreview} preview
   * @param {number} entrants
   */
  const show = ({ prizes, prize_shares }, entrants) => {
    const places = prizes.map((prize, at) => `${ordinal(at + 1)}\u00a0${chips(prize)}`).join(" · ");
    const usual = shares.value.trim()
      ? ""
      : " With no split given, a bigger field pays more places.";
    shares.placeholder = prize_shares.join(", ");
    result.textContent = places
      ? `With ${counted(entrants, "players")}: ${places}.${usual}`
      : "There are no prizes.";
  };
  return { element, read, show };
}
