/** @import { Chat, Command, Reply, TableState } from "../protocol.d.ts" */
import { LINK_IS_DEAD } from "../api.js";
import { Rebuilder } from "../changes.js";
import { tableId } from "./table-id.js";

const PROTOCOL = 2;
const REFUSED = 4000;
const TRY_LATER = 1013;
const HEARTBEAT = 10_000;
const ANSWER_WITHIN = 5000;
/** For a first message, by the tries that got none. Short ones would keep a busy server busy. */
const ADMITTED_WITHIN = [5000, 5000, 10_000, 20_000];
const GIVE_UP_AFTER = 20_000;
const RESEND_AFTER = 1000;
/** Failures in a row, about five seconds' worth, after which a tunnel is taken to have closed. */
const TUNNEL_TRIES = 5;
const UNANSWERED = "The connection was down, so that may not have been done.";

/** @typedef {{ text: string, sent: number, settle: (refusal: string | null) => void }} Pending */

/**
 * The socket to a table or a tournament. It reconnects by itself, and a command sent twice counts
 * once.
 * @template [Message=TableState | Chat]
 * @template [Sent=Command]
 */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  #failures = 0;
  #silentTries = 0;
  #retry = 0;
  #silence = 0;
  #heartbeat = setInterval(() => this.#probe(), HEARTBEAT);
  #closing = new AbortController();

  /**
   * @param {(message: Message) => void} onMessage Given each message whole.
   * @param {(reason: string) => void} onOutage Called with "" once connected again.
   */
  constructor(onMessage, onOutage, path = `/api/tables/${tableId}/socket`) {
    this.path = path;
    this.onMessage = onMessage;
    this.onOutage = onOutage;
    this.#connect();
    // A phone that has slept keeps a socket that looks open and is dead.
    const { signal } = this.#closing;
    addEventListener("online", () => this.#probe(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), {
      signal,
    });
  }

  /** For good: it does not reconnect. */
  close() {
    this.#closing.abort();
    clearInterval(this.#heartbeat);
    clearTimeout(this.#retry);
    this.#hangUp();
    for (const { settle } of this.#pending.values()) settle(UNANSWERED);
  }

  /**
   * @param {Sent} command
   * @returns {Promise<void>} Rejected with the table's reason if it refuses.
   */
  send(command) {
    // crypto.randomUUID is missing on plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const text = JSON.stringify({ id, command });
    return new Promise((resolve, reject) => {
      const giveUp = setTimeout(
        () => this.#socket?.readyState !== WebSocket.OPEN && settle(UNANSWERED),
        GIVE_UP_AFTER,
      );
      /** @param {string | null} refusal */
      const settle = (refusal) => {
        clearTimeout(giveUp);
        this.#pending.delete(id);
        if (refusal) reject(new Error(refusal));
        else resolve();
      };
      this.#pending.set(id, { text, sent: Date.now(), settle });
      this.#write(text);
    });
  }

  #connect() {
    clearTimeout(this.#retry);
    const scheme = location.protocol.replace("http", "ws");
    const socket = new WebSocket(`${scheme}//${location.host}${this.path}?protocol=${PROTOCOL}`);
    const rebuilder = new Rebuilder();
    this.#socket = socket;
    this.#expectAnswer(ADMITTED_WITHIN[Math.min(this.#silentTries, ADMITTED_WITHIN.length - 1)]);
    socket.onopen = () => {
      for (const { text, sent, settle } of this.#pending.values()) {
        // Timers stop while a phone sleeps, so the age is checked here too.
        if (Date.now() - sent < GIVE_UP_AFTER) socket.send(text);
        else settle(UNANSWERED);
      }
    };
    socket.onmessage = (event) => this.#receive(rebuilder.read(JSON.parse(event.data)));
    socket.onclose = (event) => this.#drop(event);
  }

  /** @param {any} message */
  #receive(message) {
    this.#stopExpecting();
    this.#failures = this.#silentTries = 0;
    this.onOutage("");
    if (message.type === "reply") this.#answer(message);
    else this.onMessage(message);
  }

  /** @param {Reply} reply */
  #answer({ id, refusal, retry }) {
    const pending = this.#pending.get(id ?? "");
    if (pending && retry && Date.now() - pending.sent < GIVE_UP_AFTER) {
      setTimeout(() => this.#pending.has(id ?? "") && this.#write(pending.text), RESEND_AFTER);
    } else pending?.settle(refusal);
  }

  /** @param {CloseEvent} [close] */
  #drop(close) {
    const refused = close?.code === REFUSED;
    const reason = refused || close?.code === TRY_LATER ? close.reason : "";
    this.#hangUp();
    if (!close) this.#silentTries++;
    const dead = this.#failures >= TUNNEL_TRIES && navigator.onLine && LINK_IS_DEAD;
    this.onOutage(reason || dead || "Reconnecting… Your seat and chips are kept.");
    const wait = refused ? HEARTBEAT : Math.min(2000, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#connect(), wait * (1 + Math.random() / 4));
  }

  #hangUp() {
    this.#stopExpecting();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #probe() {
    if (this.#socket) this.#write('{"id":"probe"}');
    else this.#connect();
  }

  /** @param {string} text */
  #write(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(text);
    this.#expectAnswer();
  }

  #expectAnswer(within = ANSWER_WITHIN) {
    this.#silence ||= setTimeout(() => this.#drop(), within);
  }

  #stopExpecting() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }
}
