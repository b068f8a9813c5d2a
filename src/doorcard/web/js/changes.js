// A socket sends its state whole once, and then only what has changed. See protocol/changes.py.

/** Turns the messages of one socket back into whole ones. */
export class Rebuilder {
  /** @type {any} */
  #state;
  /** @type {unknown[]} */
  #chat = [];

  /**
   * A state that has been returned is never altered, so it can be compared with the next.
   * @param {any} message
   */
  read(message) {
    if (message.type === "chat") {
      this.#chat = [...this.#chat.slice(this.#chat.length - message.kept), ...message.lines];
      return { type: "chat", kept: 0, lines: this.#chat };
    }
    if (message.type === "changes") {
      for (const [path, value] of Object.entries(message.set))
        this.#state = withValue(this.#state, path.split("."), value);
      return this.#state;
    }
    if (message.type === "table" || message.type === "tournament") this.#state = message;
    return message;
  }
}

/** @param {any} old @param {string[]} steps @param {any} value @returns {any} */
function withValue(old, [step, ...rest], value) {
  if (step === undefined) return value;
  if (step === "*" && (!old || Array.isArray(old)))
    return /** @type {unknown[]} */ (value).map((each, n) => withValue(old?.[n], rest, each));
  const changed = { [step]: withValue(old?.[step], rest, value) };
  return Array.isArray(old) ? Object.assign([...old], changed) : { ...old, ...changed };
}
