/** Show trouble at the foot of the screen. An empty text takes it away. */
export function showNotice(text) {
  const notice = document.getElementById("notice");
  if (notice.textContent !== text) notice.textContent = text;
}
