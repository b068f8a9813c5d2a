/** @import { Review, Scene, Stats } from "../protocol.d.ts" */
import { adviceCard, judged } from "../advice.js";
import { ask } from "../api.js";
import { button, h, openDialog, toast } from "../dom.js";

/** Goes to the nth costliest mistake under the same filters. @param {URLSearchParams} query */
export async function practise(query) {
  const number = Number(query.get("practise"));
  const filters = new URLSearchParams(query);
  for (const name of ["practise", "move"]) filters.delete(name);
  /** @type {Stats} */
  const stats = await ask(`/stats?${filters}`);
  const next = stats.mistakes[number];
  const after = `move=${next?.move}&practise=${number + 1}&${filters}`;
  location.assign(next ? `/hands/${next.hand.id}?${after}` : `/stats?${filters}`);
}

/**
 * A button for each legal action. The move really made stays hidden until one is pressed.
 * @param {Scene} scene
 * @param {() => Promise<Review>} fetchReview
 * @param {URLSearchParams} query
 */
export function practiceButtons(scene, fetchReview, query) {
  const move = Number(query.get("move"));
  /** @param {string} action */
  const choose = async (action) => {
    const advice = (await fetchReview()).decisions.find((each) => each.move === move);
    if (!advice) throw new Error("There is no decision of yours here.");
    const before = judged(advice, advice.taken).chosen.label.toLowerCase();
    const next = button("Next spot", () => practise(query).catch(toast), "gold");
    openDialog(
      judged(advice, action).chosen.is_mistake ? "Not quite" : "Good choice",
      ...adviceCard(advice, action),
      h("p", { class: "small" }, `At the table you chose to ${before}.`),
      h(
        "div",
        { class: "buttons" },
        next,
        button("See the hand", () => location.assign(`?move=${move}`)),
      ),
    );
  };
  return (scene.hand?.choices ?? []).map((choice) =>
    button(choice.label, () => choose(choice.action).catch(toast), `act ${choice.kind}`),
  );
}
