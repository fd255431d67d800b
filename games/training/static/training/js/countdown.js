// Runs an action after a wait, leaving out any time for which `isHeld()` is true.

const TICK_MS = 250;

export class Countdown {
  #timer;

  constructor({ isHeld }) {
    this.isHeld = isHeld;
  }

  // Ticks are counted, and no clock is read, so a device that slept does not wake up to a stall.
  start(ms, action) {
    this.stop();
    this.#timer = setInterval(() => {
      if (this.isHeld() || (ms -= TICK_MS) > 0) return;
      this.stop();
      action();
    }, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
  }
}
