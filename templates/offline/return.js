// Loads the page that was asked for, as soon as the server answers.

const RETRY_MS = 3000;

async function tryAgain() {
  if (document.hidden) return;
  const options = { method: "HEAD", cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(RETRY_MS * 3) };
  const reply = await fetch("{% url 'healthz' %}", options).catch(() => null);
  if (reply && reply.status < 500) location.reload();
}

setInterval(tryAgain, RETRY_MS);
addEventListener("online", tryAgain);
