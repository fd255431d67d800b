// Takes a card's key out of the address, so that Back cannot offer it to the next child.

history.replaceState(null, "", document.querySelector("[data-address]").dataset.address);
