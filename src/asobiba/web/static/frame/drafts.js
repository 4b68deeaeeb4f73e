// A choice that is half made, kept on this device through a reload or a lost connection.
// It belongs to one turn of one seat, so a covered screen or another seat is never given it.

import { recall, remember } from "./storage.js";

const REMEMBERED = 20;

// What was kept behind a shared device's cover must not come back once there is no cover.
function turn() {
  const { dataset } = document.getElementById("table");
  return `${document.body.dataset.address}#${dataset.turn}${"shared" in dataset ? " shared" : ""}`;
}

/** What was last kept in this turn, if anything. */
export function draft() {
  return new Map(recall("drafts", [])).get(turn());
}

export function keepDraft(choice) {
  const others = recall("drafts", []).filter(([key]) => key !== turn());
  remember("drafts", [...others, [turn(), choice]].slice(-REMEMBERED));
}
