/** @import { HandReplay, Link, Review } from "../protocol.d.ts" */
/** @import { FeltTable } from "../table/felt.js" */
import { adviceCard, judged } from "../advice.js";
import { ask } from "../api.js";
import { button, find, h, openDialog, paint, toast } from "../dom.js";
import { download, openExport } from "../export.js";
import { shareable } from "../shareable.js";
import "../table/felt.js";
import { dateAndTime } from "../dates.js";
import { capital, countIn, STREETS, unbroken } from "../words.js";
import { chart } from "./chart.js";
import { practiceButtons } from "./practice.js";
import { wholeScenes } from "./scenes.js";

const REFUSED = 400;
const NOT_FOUND = 404;
const path = `/hands/${location.pathname.split("/")[2]}`;
const query = new URLSearchParams(location.search);
const felt = /** @type {FeltTable} */ (find("felt-table"));
const slider = /** @type {HTMLInputElement} */ (find("#slider"));
/** @type {HandReplay} */
const replay = await ask(path).catch(showFailure);
const scenes = wholeScenes(replay.scenes);
/** @type {Review | undefined} */
let review;
/** @type {Promise<Review> | undefined} */
let reviewRequest;
let at = 0;

/**
 * Puts the cause in place of the table. It never settles, so the rest of the page does not run.
 * @param {Error} error
 * @returns {Promise<never>}
 */
function showFailure(error) {
  const missing = error.cause === NOT_FOUND;
  find("#heading").textContent = missing ? "No such hand" : "The hand did not load";
  const retry = !missing && button("Try again", () => location.reload(), "gold");
  const save = () => download(`/api${path}/export?form=phh`).catch(toast);
  const saveButton = error.cause === REFUSED && button("Save the hand as a file", save);
  const home = h("a", { href: "/" }, "Go to the front page");
  const cause = h("p", { role: "alert" }, error.message);
  find("main").replaceWith(
    h("div", { class: "failure", role: "main" }, cause, retry, saveButton, home),
  );
  find(".bar nav").hidden = true;
  return new Promise(() => {});
}

/** The coach's review. It is asked for once, and again only after a failure. */
function fetchReview() {
  reviewRequest ??= ask(`${path}/review`).catch((error) => {
    reviewRequest = undefined;
    throw error;
  });
  return reviewRequest;
}

async function loadReview() {
  find("#coach").textContent = "The coach is playing the hand out…";
  try {
    review = await fetchReview();
    go(at);
  } catch (error) {
    const cause = `The coach could not review this hand. ${/** @type {Error} */ (error).message}`;
    find("#coach").replaceChildren(h("p", {}, cause), button("Try again", loadReview));
    // On a phone the coach's panel is closed.
    toast(cause);
  }
}

/** @param {number} wanted */
function go(wanted) {
  at = Math.max(0, Math.min(scenes.length - 1, wanted || 0));
  const scene = scenes.get(at);
  const lines = scene.hand?.story ?? [];
  const advice = review?.decisions.find((each) => each.move === at);
  const caption = advice ? judged(advice, advice.taken).sentence : (lines.at(-1)?.text ?? "");
  felt.show(scene, () => {});
  slider.value = String(at);
  slider.ariaValueText = `${STREETS[lines.at(-1)?.street ?? 3]}: ${lines.at(-1)?.text ?? ""}`;
  find("#caption").replaceChildren(...unbroken(caption));
  find("#caption").classList.toggle(
    "mistake",
    !!advice && judged(advice, advice.taken).chosen.is_mistake,
  );
  if (review) showReview(review);
}

/** @param {Review} reviewed */
function showReview(reviewed) {
  const scene = scenes.get(at);
  paint(find("#chart"), scene.hand?.street, () => chart(reviewed.chances, scene));
  paint(find("#coach"), reviewed.decisions.some((each) => each.move === at) ? at : -1, () => [
    ...reviewed.decisions.flatMap((advice) => {
      const { chosen } = judged(advice, advice.taken);
      const row = button(
        `${STREETS[advice.street]}: ${chosen.label}`,
        () => go(advice.move),
        "decision",
      );
      row.dataset.key = String(advice.move);
      row.ariaCurrent = String(advice.move === at);
      row.append(
        h(
          "b",
          { class: chosen.is_mistake ? "mistake" : "" },
          chosen.is_mistake ? `−${chosen.loss.toFixed(2)}` : "Fine",
        ),
      );
      return [row, ...(advice.move === at ? adviceCard(advice, advice.taken) : [])];
    }),
    h(
      "p",
      { class: "small" },
      reviewed.decisions.length ? reviewed.caveat : "This seat had no decision to review.",
    ),
  ]);
}

function beginStepping() {
  /** @type {Record<string, () => number>} */
  const steps = { first: () => 0, back: () => at - 1, forward: () => at + 1, last: () => Infinity };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
  for (const [id, to] of Object.entries(steps))
    find(`#${id}`).addEventListener("click", () => go(to()));
  slider.max = String(scenes.length - 1);
  slider.addEventListener("input", () => go(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.metaKey || document.querySelector("dialog"))
      return;
    event.preventDefault();
    go(steps[keys[event.key]]());
  });
  loadReview();
}

async function share() {
  /** @type {Link} */
  const link = await ask(`${path}/share`, {});
  const what =
    "Whoever has this link sees the hand as you saw it, with the coach's view of your play.";
  openDialog("Share this hand", h("p", {}, what), ...shareable(link, "Link to this hand"));
}

/** @param {boolean} open */
function showCoach(open) {
  find("side-panel").classList.toggle("open", open);
  find("#show-coach").ariaExpanded = String(open);
}

countIn(replay.decimals);
const played = replay.played_at && dateAndTime(replay.played_at);
const detail = [played, replay.detail].filter(Boolean).join(" · ");
find("#heading").replaceChildren(replay.title, " ", h("small", {}, detail));
find("#share").hidden = !replay.is_own;
find("#share").addEventListener("click", () => share().catch(toast));
find("#export").addEventListener("click", () =>
  openExport("Export this hand", `/api${path}/export`, replay.is_home_game),
);
find("#show-coach").addEventListener("click", () =>
  showCoach(!find("side-panel").classList.contains("open")),
);
find(".stage").addEventListener("click", () => showCoach(false));
const practising = query.has("practise");
if (!practising) beginStepping();
go(Number(query.get("move")));
if (practising) {
  // Asked for ahead of the choice. If it fails, choosing asks again and reports the failure.
  fetchReview().catch(() => {});
  const scene = scenes.get(at);
  find("#stepper").hidden = true;
  find("#practice").hidden = false;
  find("#practice").append(...practiceButtons(scene, fetchReview, query));
  const question = `${capital(scene.hand?.holding ?? "")}. What do you do?`;
  find("#caption").replaceChildren(...unbroken(question));
  find("#coach").append(...(scene.hand?.story ?? []).map((line) => h("p", {}, line.text)));
}
