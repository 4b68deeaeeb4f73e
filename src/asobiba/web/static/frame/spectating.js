// A big screen has nobody to tap it. When the game is over, it turns from the last round's result
// to the winner by itself, and then follows the players to their next game.

import { table } from "./screen.js";

const READING_SECONDS = 8;
// Whoever opens a game that the players have already left has come to look at that game.
const follows = !document.getElementById("next-game");
let showing = null;
let seconds = 0;

function tick() {
  const finish = table.querySelector("#finish[data-spectator]");
  // A board hides the dock while it presents the result.
  const isAtRest = finish?.getClientRects().length && !document.querySelector("dialog[open]");
  const sheet = table.querySelector(".sheet:not([hidden])");
  const now = isAtRest ? (sheet ?? finish) : null;
  seconds = now && now === showing ? seconds + 1 : 0;
  showing = now;
  if (seconds < READING_SECONDS) return;
  const next = document.getElementById("next-game");
  if (sheet) {
    sheet.querySelector("[data-dismiss]").click();
  } else if (next && follows) {
    showing = null;
    location.assign(next.href);
  }
}

setInterval(tick, 1000);
