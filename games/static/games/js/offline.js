// Installs the service worker that stands in for a page when the server is out of reach.

const script = /** @type {HTMLElement} */ (document.querySelector("script[data-worker]"));

// Plain HTTP has no service workers, and a private window may refuse one. The site works without it.
navigator.serviceWorker?.register(String(script.dataset.worker), { updateViaCache: "all" }).catch(() => {});
