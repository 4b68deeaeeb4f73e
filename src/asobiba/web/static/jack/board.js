// The bet picker.

import { draft, keepDraft } from "../frame/drafts.js";
import { announce } from "../frame/log.js";

const table = document.getElementById("table");
const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const chosenBet = (picker) => draft() ?? Number(picker.dataset.usual);

// An update puts the server's suggestion back, so the player's own choice is shown again after it.
function showBet(picker) {
  const stakes = JSON.parse(picker.dataset.stakes);
  const chips = chosenBet(picker);
  const stake = stakes.find((each) => each.chips === chips);
  for (const chip of picker.querySelectorAll("[data-chips]")) {
    chip.setAttribute("aria-pressed", Number(chip.dataset.chips) === chips);
  }
  for (const sum of picker.querySelectorAll("[data-pays]")) sum.textContent = signed(stake[sum.dataset.pays]);
  const button = picker.querySelector("[data-moves]");
  button.dataset.moves = button.dataset.moves.replace(/\d+$/, chips);
  // The text node stays, or WebKit would drop a press that an update interrupts.
  button.firstChild.data = button.dataset.label.replace("{chips}", chips);
  return button.textContent;
}

function chipsAfter(picker, { chips, step }) {
  if (chips) return Number(chips);
  const bets = JSON.parse(picker.dataset.stakes).map((stake) => stake.chips);
  const now = chosenBet(picker);
  return bets[bets.indexOf(now) + Number(step)] ?? now;
}

table.addEventListener("click", ({ target }) => {
  const control = target.closest(".jack-chips button");
  if (!control) return;
  const picker = control.closest(".jack-bets");
  keepDraft(chipsAfter(picker, control.dataset));
  announce(showBet(picker));
});

function restoreBet() {
  const picker = table.querySelector(".jack-bets");
  if (picker) showBet(picker);
}

document.addEventListener("table:update", restoreBet);
restoreBet();
