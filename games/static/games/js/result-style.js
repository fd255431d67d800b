// Fetches the result's styles once the cards are up, so that they never delay a game's start.

const href = document.querySelector("[data-result-style]").dataset.resultStyle;
const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
document.addEventListener("htmx:afterRequest", () => link.isConnected || document.head.append(link));
link.addEventListener("error", () => link.remove());
