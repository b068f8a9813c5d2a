// The action bar changes when other people act, so a press can land on a button that it was not
// meant for. A press counts only if its button was already in view, unchanged, when it began.

/** Milliseconds: longer than it takes to notice a change, and than a double click. */
const TIME_TO_SEE = 500;
/** Pixels that a control may move and still be in the same place. */
const SAME_PLACE = 6;
const CONTROLS = "button, label.checkbox";

/** @typedef {{ x: number, y: number, readyAt: number }} Sighting */

export class PressGuard {
  #bar;
  #context = "";
  /** By meaning, so that a button which is merely drawn again stays ready. @type {Map<string, Sighting>} */
  #sightings = new Map();
  /** When the finger, mouse button or key behind the coming click went down. @type {number | undefined} */
  #pressBegan;

  /** @param {HTMLElement} bar */
  constructor(bar) {
    this.#bar = bar;
    const startAgain = () => {
      this.#sightings.clear();
      this.#update();
    };
    document.addEventListener("visibilitychange", startAgain);
    document.addEventListener("close", startAgain, true); // A dialog was covering the bar.
    addEventListener("resize", () => this.#update());
    addEventListener("pointerdown", (event) => this.#begin(event), true);
    bar.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(event.key) || !controlAt(event)) return;
      if (event.repeat) event.preventDefault();
      else this.#begin(event);
    });
    bar.addEventListener("click", (event) => this.#filter(event), true);
  }

  /**
   * Call after each change to the bar.
   * @param {string} context What the labels refer to. "Check" on another turn is another button.
   */
  watch(context) {
    this.#context = context;
    this.#update();
  }

  /**
   * @param {Element} control
   * @param {number} time An event's timeStamp.
   */
  wasReady(control, time) {
    const sighting = this.#sightings.get(this.#meaning(control.closest(CONTROLS) ?? control));
    return !!sighting && sighting.readyAt <= time;
  }

  /** @param {Element} control */
  #meaning(control) {
    return `${this.#context} ${control.textContent}`;
  }

  #update() {
    const before = this.#sightings;
    this.#sightings = new Map();
    for (const control of this.#bar.querySelectorAll(CONTROLS)) {
      const { x, y } = control.getBoundingClientRect();
      const old = before.get(this.#meaning(control));
      const sighting =
        old && Math.hypot(old.x - x, old.y - y) < SAME_PLACE ? old : this.#wait(x, y);
      this.#sightings.set(this.#meaning(control), sighting);
      // Unlike `disabled`, this lets the control keep the focus.
      const input = control.querySelector("input") ?? control;
      if (sighting.readyAt === Infinity) input.setAttribute("aria-disabled", "true");
      else input.removeAttribute("aria-disabled");
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #wait(x, y) {
    const sighting = { x, y, readyAt: Infinity };
    const ready = () => {
      sighting.readyAt = performance.now();
      this.#update();
    };
    // The time runs from the next frame, which a hidden or busy tab does not draw.
    requestAnimationFrame(() => setTimeout(ready, TIME_TO_SEE));
    return sighting;
  }

  /** @param {Event} event */
  #begin(event) {
    this.#update();
    this.#pressBegan = event.timeStamp;
  }

  /** @param {MouseEvent} event */
  #filter(event) {
    const began = (event.isTrusted && this.#pressBegan) || event.timeStamp;
    this.#pressBegan = undefined;
    const control = controlAt(event);
    const isEnterInAField = !event.detail && control?.closest("form");
    if (!control || isEnterInAField || this.wasReady(control, began)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {Event} event */
function controlAt({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}
