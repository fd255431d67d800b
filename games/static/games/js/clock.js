// Shows the server's clock between replies. It decides nothing: each reply sets it right.

export class Clock {
  #timer;

  constructor({ element, onZero }) {
    Object.assign(this, { element, onZero });
    this.countsDown = "countsDown" in element.dataset;
  }

  set(ms, isRunning) {
    this.stop();
    const setAt = performance.now();
    const tick = () => {
      const passed = isRunning ? performance.now() - setAt : 0;
      const now = this.countsDown ? Math.max(0, ms - passed) : ms + passed;
      this.element.textContent = format(this.countsDown ? Math.ceil(now / 1000) : Math.floor(now / 1000));
      if (!isRunning) return;
      if (this.countsDown && now === 0) this.#timer = setTimeout(this.onZero, 20);
      else this.#timer = setTimeout(tick, this.countsDown ? now % 1000 || 1000 : 1000 - (now % 1000));
    };
    tick();
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

function format(seconds) {
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}
