// Follows settings that were changed in another tab. The reply that brings them redraws every card.

export function listenToPreferences(play) {
  document.addEventListener("preferences", ({ detail }) => {
    const { wide = "", tall = "", chain = "" } = detail.keys;
    const { stamp, orientation, board_shape: shape, card_size: cardSize } = detail;
    Object.assign(play.dataset, { stamp, orientation, shape, cardSize, keysWide: wide, keysTall: tall, keysChain: chain });
    play.toggleAttribute("data-own-keys", detail.has_own_keys);
    play.toggleAttribute("data-sound", detail.sound);
    play.classList.toggle("labelled", detail.key_labels);
    document.getElementById("clock").hidden = detail.hide_clock;
    document.documentElement.dataset.theme = detail.theme;
  });
}
