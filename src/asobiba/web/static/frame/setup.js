// The set-up form shows only the seats and options that count.

import { keepOptionsInStep } from "./options.js";
import { offerPresets } from "./presets.js";

const form = document.getElementById("setup");
const start = document.getElementById("start");

function tidy() {
  const seats = Number(form.elements.seats.value);
  let withFriends = false;
  for (const row of form.querySelectorAll("[data-seat-row]")) {
    const player = row.querySelector("select").value;
    row.hidden = Number(row.dataset.seatRow) > seats;
    row.querySelector("input").hidden = player !== "here";
    withFriends ||= !row.hidden && player === "human";
  }
  // WebKit drops a click whose text node was replaced during the press, which leaving a field can do.
  start.firstChild.data = withFriends ? start.dataset.withFriends : start.dataset.alone;
}

if (form.elements.preset) offerPresets(form);
keepOptionsInStep(form);
form.addEventListener("change", tidy);
addEventListener("pageshow", tidy);
tidy();
