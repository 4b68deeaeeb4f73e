// A preset fills in the form's options, and stays chosen for as long as they still match it.

const entriesOf = (text) => text.split(", ");

function fill(form, rules) {
  for (const [name, text] of Object.entries(rules)) {
    form.querySelectorAll(`[name="${name}"]:not([type=hidden])`).forEach((control, place) => {
      if (control.matches("[type=radio], [type=checkbox]")) control.checked = control.value === text;
      else control.value = entriesOf(text)[place] ?? "";
    });
  }
}

function holds(form, rules) {
  const said = new FormData(form);
  return Object.entries(rules).every(([name, text]) => {
    const values = said.getAll(name).filter(Boolean);
    const isList = form.querySelector(`select[name="${name}"]`);
    return !said.has(name) || (isList ? values.join(", ") : (values.at(-1) ?? "")) === text;
  });
}

export function offerPresets(form) {
  const presets = [...form.querySelectorAll("[data-rules]")];
  form.addEventListener("change", ({ target }) => {
    if (presets.includes(target)) fill(form, JSON.parse(target.dataset.rules));
    else for (const preset of presets) preset.checked = holds(form, JSON.parse(preset.dataset.rules));
  });
}
