// Elements are built from nodes and never from markup, so a player's text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) => {
    if (child instanceof Node) return [child];
    return child || child === 0 ? [document.createTextNode(String(child))] : [];
  });
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} [style]
 */
export function button(label, onclick, style) {
  /** @param {MouseEvent} event */
  const once = (event) => {
    if (event.detail < 2) onclick(event);
  };
  return h("button", { type: "button", class: style, "data-key": label, onclick: once }, label);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onchange
 */
export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, "data-key": label });
  box.addEventListener("change", () => onchange(box.checked));
  return h("label", { class: "checkbox" }, box, label);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function section(title, ...children) {
  return h("section", { "aria-label": title }, h("h2", {}, title), ...children);
}

/** @param {string} selector */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Whether letters typed here are text. @param {EventTarget | null} target */
export function isTextField(target) {
  const fields = "input:not([type=checkbox], [type=radio], [type=range]), textarea, select";
  return target instanceof Element && target.matches(fields);
}

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * Rebuilds an element's children only when the facts behind them change, and keeps the focus.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function paint(element, facts, build) {
  const signature = JSON.stringify(facts);
  if (painted.get(element) === signature) return false;
  painted.set(element, signature);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(build()));
  if (focused && !focused.isConnected) {
    const key = CSS.escape(focused.getAttribute("data-key") ?? "");
    const next = element.querySelector(`[data-key="${key}"]`) ?? element.closest("[tabindex]");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  return true;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  return openDialogOnTop(title, ...children);
}

/**
 * Leaves any other dialog open underneath.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialogOnTop(title, ...children) {
  const close = h("button", { type: "button", class: "close", "aria-label": "Close" }, "×");
  const body = h("div", { class: "body", tabindex: -1 }, ...children);
  const heading = h("header", {}, h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, heading, body);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, body };
}

/**
 * @param {string} question
 * @param {string} detail
 * @param {string} yes
 * @param {() => void} then
 */
export function confirmFirst(question, detail, yes, then) {
  const answer = (/** @type {boolean} */ agreed) => () => {
    dialog.close();
    if (agreed) then();
  };
  const buttons = [button("Cancel", answer(false)), button(yes, answer(true), "red")];
  const { dialog } = openDialog(
    question,
    h("p", {}, detail),
    h("div", { class: "buttons" }, ...buttons),
  );
}

/** @param {unknown} message */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  const text = message instanceof Error ? message.message : String(message);
  const note = h("p", { class: "toast", role: "alert" }, text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), 6000);
}
