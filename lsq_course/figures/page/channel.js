// The messages from the page to Python.

const FRAME = 1000 / 60; // milliseconds
const PATIENCE = 5000; // after this long without an answer, a message may have been lost

/** Keeps just enough messages on their way to hide the round trip, so that none pile up. */
class Channel {
  waiting = [];
  sentAt = new Map();
  latency = Infinity;
  allowed = 2;

  constructor(wire, onSilence) {
    Object.assign(this, { wire, onSilence });
  }

  get idle() {
    return this.waiting.length + this.sentAt.size === 0;
  }

  send(message) {
    if (this.silent) {
      this.silent = false;
      this.sentAt.clear();
      if (this.waiting[0]?.action !== "hello") this.waiting.unshift({ action: "hello" });
    }
    const last = this.waiting.at(-1);
    const same = (key) => last[key] === message[key];
    if (["move", "slide"].includes(last?.action) && ["action", "handle", "chosen"].every(same)) {
      this.waiting.pop(); // only the newest position matters
    }
    this.waiting.push(message);
    this.flush();
  }

  answered({ answers, cost }) {
    if (!this.sentAt.has(answers)) return;
    this.latency = Math.min(this.latency, performance.now() - this.sentAt.get(answers) - cost);
    this.allowed = clamp(2 + Math.ceil(this.latency / Math.max(cost, FRAME)), 2, 20);
    this.sentAt.delete(answers);
    this.listen();
    this.flush();
  }

  listen() {
    clearTimeout(this.timer);
    this.silent = false;
    if (this.sentAt.size === 0) return;
    this.timer = setTimeout(() => {
      this.silent = true;
      this.onSilence();
    }, PATIENCE);
  }

  flush() {
    while (this.waiting.length && this.sentAt.size < this.allowed) {
      const id = Math.random().toString(36);
      this.sentAt.set(id, performance.now());
      if (this.sentAt.size === 1) this.listen();
      this.wire.send({ ...this.waiting.shift(), id });
    }
  }
}
