// A form with a game's options shows only those that count.

function showWhatCounts(form) {
  for (const option of form.querySelectorAll("[data-only-with]")) {
    const needs = Object.entries(JSON.parse(option.dataset.onlyWith));
    const counts = needs.every(([name, values]) => values.includes(new FormData(form).getAll(name).at(-1)));
    option.hidden = option.disabled = !counts;
  }
}

// A choice such as the duel is for some numbers of seats only. The later of the two taps wins.
function reconcile(form, changed) {
  for (const choice of form.querySelectorAll("[data-seats]:checked")) {
    const suits = (radio) => radio.dataset.seats.split(" ").includes(form.elements.seats.value);
    if (suits(choice)) continue;
    if (choice === changed) form.elements.seats.value = choice.dataset.seats.split(" ")[0];
    else if (choice.type === "checkbox") choice.checked = false;
    else [...form.elements[choice.name]].find(suits).checked = true;
  }
}

// Some lists are whole or empty, and the others need one entry at least.
function keepListValid(changed) {
  const list = changed.closest(".entries");
  if (!list) return;
  const entries = [...list.children];
  if ("allOrNone" in list.dataset) {
    for (const entry of entries) entry.value = changed.value && (entry.value || changed.value);
  } else if (entries.every((entry) => !entry.value)) {
    changed.selectedIndex = 1;
  }
}

export function keepOptionsInStep(form) {
  form.addEventListener("change", ({ target }) => {
    reconcile(form, target);
    keepListValid(target);
    showWhatCounts(form);
  });
  addEventListener("pageshow", () => showWhatCounts(form));
  showWhatCounts(form);
}
