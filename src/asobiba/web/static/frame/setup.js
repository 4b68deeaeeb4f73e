// The set-up form shows only the seats and options that count.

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
  start.textContent = withFriends ? start.dataset.withFriends : start.dataset.alone;

  for (const option of form.querySelectorAll("[data-only-with]")) {
    const needs = Object.entries(JSON.parse(option.dataset.onlyWith));
    const counts = needs.every(([name, values]) => values.includes(new FormData(form).getAll(name).at(-1)));
    option.hidden = option.disabled = !counts;
  }
}

// A choice such as the duel is for some numbers of seats only. The later of the two taps wins.
function reconcile(changed) {
  for (const choice of form.querySelectorAll("[data-seats]:checked")) {
    const suits = (radio) => radio.dataset.seats.split(" ").includes(form.elements.seats.value);
    if (suits(choice)) continue;
    if (choice === changed) form.elements.seats.value = choice.dataset.seats.split(" ")[0];
    else [...form.elements[choice.name]].find(suits).checked = true;
  }
}

form.addEventListener("change", ({ target }) => {
  reconcile(target);
  tidy();
});
addEventListener("pageshow", tidy);
tidy();
