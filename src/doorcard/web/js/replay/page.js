/** @import { HandReplay, Link, Review } from "../protocol.d.ts" */
/** @import { FeltTable } from "../table/felt.js" */
import { adviceCard, judged } from "../advice.js";
import { ask } from "../api.js";
import { button, find, h, openDialog, paint, toast } from "../dom.js";
import { openExport } from "../export.js";
import { shareable } from "../shareable.js";
import "../table/felt.js";
import { capital, countIn, STREETS } from "../words.js";
import { chart } from "./chart.js";
import { practiceButtons } from "./practice.js";

const path = `/hands/${location.pathname.split("/")[2]}`;
const query = new URLSearchParams(location.search);
const felt = /** @type {FeltTable} */ (find("felt-table"));
const slider = /** @type {HTMLInputElement} */ (find("#slider"));
/** @type {HandReplay} */
const replay = await ask(path).catch((error) => {
  find("#heading").textContent = "No such hand";
  find("#caption").textContent = error.message;
  find("#stepper").hidden = true;
  return new Promise(() => {});
});
/** @type {Promise<Review>} */
const reviewed = ask(`${path}/review`);
/** @type {Review | undefined} */
let review;
let at = 0;

/** @param {number} wanted */
function go(wanted) {
  at = Math.max(0, Math.min(replay.scenes.length - 1, wanted || 0));
  const scene = replay.scenes[at];
  const lines = scene.hand?.story ?? [];
  const advice = review?.decisions.find((each) => each.move === at);
  const caption = advice ? judged(advice, advice.taken).sentence : (lines.at(-1)?.text ?? "");
  felt.show(scene, () => {});
  slider.value = String(at);
  slider.ariaValueText = `${STREETS[lines.at(-1)?.street ?? 3]}: ${lines.at(-1)?.text ?? ""}`;
  find("#caption").textContent = caption;
  find("#caption").classList.toggle(
    "mistake",
    !!advice && judged(advice, advice.taken).chosen.is_mistake,
  );
  if (review) showReview(review);
}

/** @param {Review} whole */
function showReview(whole) {
  const scene = replay.scenes[at];
  paint(find("#chart"), scene.hand?.street, () => chart(whole.chances, scene));
  paint(find("#coach"), whole.decisions.some((each) => each.move === at) ? at : -1, () => [
    ...whole.decisions.flatMap((advice) => {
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
      whole.decisions.length ? whole.caveat : "This seat had no decision to review.",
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
  slider.max = String(replay.scenes.length - 1);
  slider.addEventListener("input", () => go(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.metaKey || document.querySelector("dialog"))
      return;
    event.preventDefault();
    go(steps[keys[event.key]]());
  });
  find("#coach").textContent = "The coach is playing the hand out…";
  reviewed.then((found) => {
    review = found;
    go(at);
  }, toast);
}

async function share() {
  /** @type {Link} */
  const link = await ask(`${path}/share`, {});
  const what =
    "Whoever has this link sees the hand as you saw it, with the coach's view of your play.";
  openDialog("Share this hand", h("p", {}, what), ...shareable(link, "Link to this hand"));
}

/** @param {boolean} open */
function showSheet(open) {
  find("side-panel").classList.toggle("open", open);
  find("#show-coach").ariaExpanded = String(open);
}

countIn(replay.decimals);
find("#heading").replaceChildren(replay.title, " ", h("small", {}, replay.detail));
find("#share").hidden = !replay.is_own;
find("#share").addEventListener("click", () => share().catch(toast));
find("#export").addEventListener("click", () =>
  openExport("Export this hand", `/api${path}/export`, replay.is_home_game),
);
find("#show-coach").addEventListener("click", () =>
  showSheet(!find("side-panel").classList.contains("open")),
);
find(".stage").addEventListener("click", () => showSheet(false));
const practising = query.has("practise");
if (!practising) beginStepping();
go(Number(query.get("move")));
if (practising) {
  const scene = replay.scenes[at];
  find("#stepper").hidden = true;
  find("#practice").hidden = false;
  find("#practice").append(...practiceButtons(scene, reviewed, query));
  find("#caption").textContent = `${capital(scene.hand?.holding ?? "")}. What do you do?`;
  find("#coach").append(...(scene.hand?.story ?? []).map((line) => h("p", {}, line.text)));
}
