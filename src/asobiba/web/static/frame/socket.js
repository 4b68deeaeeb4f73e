// A WebSocket that comes back by itself.

const PING_MS = 10_000;
const PATIENCE_MS = 6_000;
const TABLE_DELETED = 4404;
const RETRY_MS = [200, 500, 1000, 2000, 3000];

export class Socket {
  #socket;
  #failures = 0;
  #retry;
  #giveUp;

  /** `handlers` has `open()`, `message(data)`, `lost()` and `gone()`. */
  constructor(path, handlers) {
    this.url = new URL(path, location.href.replace(/^http/, "ws"));
    this.handlers = handlers;
    this.connect();
    // A phone that was locked, or has changed networks, can hold a socket that only looks open.
    setInterval(() => this.#check(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    // "Offline" may still reach this machine's own server, and a new socket soon finds out.
    for (const change of ["online", "offline"]) addEventListener(change, () => this.connect());
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
  }

  connect() {
    this.close();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.binaryType = "arraybuffer";
    this.#expectAnswer();
    socket.onopen = () => this.handlers.open();
    socket.onclose = ({ code }) => (code === TABLE_DELETED ? this.handlers.gone() : this.#lose());
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      clearTimeout(this.#giveUp);
      this.#giveUp = null;
      this.handlers.message(JSON.parse(new TextDecoder().decode(data)));
    };
  }

  close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#giveUp);
    if (this.#socket) this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = this.#giveUp = null;
  }

  /** Returns whether the message went. The server answers every one. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  #check() {
    this.send({ type: "ping" });
  }

  #expectAnswer() {
    // Each failure buys more time, or a slow link would be given up on for ever.
    this.#giveUp ??= setTimeout(() => this.#lose(), PATIENCE_MS * Math.min(1 + this.#failures, 3));
  }

  #lose() {
    this.close();
    this.handlers.lost();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this.connect(), wait * (0.75 + Math.random() / 2));
  }
}
