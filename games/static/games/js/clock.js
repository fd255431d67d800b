// @ts-nocheck
// Shows the server's clock between replies. It decides nothing: each reply sets it right.

export class Clock {
  #timer;
  /** Gives the time on show, once the clock has been set. */
  read;

  constructor({ element, onZero }) {
    Object.assign(this, { element, onZero });
    this.countsDown = "countsDown" in element.dataset;
  }

  /**
   * The server's reading may be `ageMs` old. A clock that is no further on than that may be right, and is not put back.
   * @param {number} serverMs
   * @param {boolean} isRunning
   */
  set(serverMs, isRunning, ageMs = 0) {
    this.stop();
    const direction = this.countsDown ? -1 : 1;
    const lead = direction * ((this.read?.() ?? serverMs) - serverMs);
    const ms = serverMs + direction * Math.min(Math.max(lead, 0), ageMs);
    const setAt = performance.now();
    const read = () => {
      const passed = isRunning ? performance.now() - setAt : 0;
      return this.countsDown ? Math.max(0, ms - passed) : ms + passed;
    };
    const tick = () => {
      const now = read();
      this.element.dispatchEvent(new CustomEvent("tick", { bubbles: true, detail: { read, isRunning } }));
      this.element.textContent = format(this.countsDown ? Math.ceil(now / 1000) : Math.floor(now / 1000));
      if (!isRunning) return;
      if (this.countsDown && now === 0) this.#timer = setTimeout(this.onZero, 20);
      else this.#timer = setTimeout(tick, this.countsDown ? now % 1000 || 1000 : 1000 - (now % 1000));
    };
    this.read = read;
    tick();
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

const tenths = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1 });

/** Fills in a sentence's `{seconds}`, cut off at tenths as a stopwatch does. */
export function inSeconds(sentence, ms) {
  return sentence.replace("{seconds}", tenths.format(Math.floor(ms / 100) / 10));
}

/** @param {number} seconds */
export function format(seconds) {
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}
