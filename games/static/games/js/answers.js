// @ts-nocheck
// Tells Tercet's answers from a proxy's, and shows trouble at the foot of the screen.

/** Takes the `detail` of an htmx event. A proxy may keep our headers on its own error page. */
export function isOurAnswer({ xhr, requestConfig, pathInfo }) {
  const { pathname } = new URL(pathInfo.requestPath, location);
  return (
    xhr.getResponseHeader("Tercet-Answers") === `${requestConfig.verb.toUpperCase()} ${pathname}` &&
    (xhr.status === 200 || /^text\/plain/.test(xhr.getResponseHeader("Content-Type")))
  );
}

/** The reason in one of our answers, if it is a refusal. */
export function reasonIn({ xhr }) {
  return xhr.status === 200 ? "" : xhr.responseText;
}

/** An empty text takes the notice away. */
export function showNotice(text) {
  const notice = document.getElementById("notice");
  if (notice.textContent !== text) notice.textContent = text;
}
