// Sends a hint, pause, resume, give-up or restart, after asking the player if the button names a dialog.

export function listenToTools(play, { isPractice, send }) {
  let warned = false;

  play.addEventListener("click", ({ target }) => {
    const { move, confirm } = target.closest("[data-move]")?.dataset ?? {};
    if (!move) return;
    const isWarning = move === "hint" || move === "pause";
    if (!confirm || (isWarning && warned) || (confirm === "confirm-practice" && isPractice())) return send(move);

    const dialog = document.getElementById(confirm);
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue !== "yes") return;
      warned ||= isWarning;
      if (move === "restart") document.getElementById("next-game").requestSubmit();
      else send(move);
    };
    dialog.showModal();
  });
}
