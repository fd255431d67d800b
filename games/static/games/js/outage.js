// Tells the player what a lost connection means for the game, while it lasts.

import { showNotice } from "./answers.js";
import { byId } from "./page.js";

const words = document.body.dataset;

/**
 * @param {import("./forecast.js").Position | null} confirmed The server's position, if the cards are face up.
 * @param {number} finds Those that the player has made, answered or not.
 * @param {boolean} isTimeUp
 */
export function explainOutage(confirmed, finds, isTimeUp) {
  const { max, dataset } = /** @type {HTMLProgressElement} */ (byId("progress"));
  if (!confirmed) showNotice(words.picksKept);
  else if ("timed" in dataset) showNotice(isTimeUp ? words.timeUp : words.picksAtRisk);
  else {
    const hasAllFinds = finds >= max && !("ofBoard" in dataset);
    const isSolved = hasAllFinds || (finds > confirmed.turn && confirmed.nextFind === "ends-game");
    showNotice(`${isSolved ? words.solved : words.picksKept} ${byId("clock").hidden ? "" : words.clockRuns}`.trim());
  }
}
