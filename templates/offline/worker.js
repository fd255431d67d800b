// Stands in for a page that cannot be fetched. It carries its one page within itself, and stores nothing.

const { html, headers } = {{ page|safe }};

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, it sends moves, forms and files straight to the network, without waking this script.
  const routes = [
    { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    { condition: { urlPattern: "/*" }, source: "network" },
  ];
  event.waitUntil(event.addRoutes?.(routes).catch(() => {}));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate" || request.method !== "GET") return;
  event.respondWith(fetch(request).catch(() => new Response(html, { status: 503, headers })));
});
