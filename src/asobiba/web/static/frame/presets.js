// A preset sets its own options and no others. Choosing another puts back what it replaced.

function read(form, name) {
  const controls = [...form.querySelectorAll(`[name="${name}"]`)];
  const values = controls.filter((each) => each.checked || !each.matches("[type=radio], [type=checkbox]")).map((each) => each.value);
  return controls[0].matches("select") ? values.filter(Boolean).join(", ") : values.at(-1);
}

function fill(form, texts) {
  for (const [name, text] of Object.entries(texts)) {
    form.querySelectorAll(`[name="${name}"]:not([type=hidden])`).forEach((control, place) => {
      if (control.matches("[type=radio], [type=checkbox]")) control.checked = control.value === text;
      else control.value = control.matches("select") ? (text.split(", ")[place] ?? "") : text;
    });
  }
}

export function offerPresets(form) {
  const [none, ...presets] = form.elements.preset;
  const chosen = () => presets.find((preset) => preset.checked) ?? none;
  let replaced;
  // The server, or the Back button, may have chosen one already.
  const begin = () => (replaced = JSON.parse(chosen().dataset.standard));
  addEventListener("pageshow", ({ persisted }) => persisted || begin());
  begin();

  form.addEventListener("change", ({ target }) => {
    const texts = JSON.parse(chosen().dataset.rules);
    if (target === chosen()) {
      fill(form, replaced);
      replaced = Object.fromEntries(Object.keys(texts).map((name) => [name, read(form, name)]));
      fill(form, texts);
    } else if (target.name in texts) {
      // Once one of its options is edited, they are all the player's own.
      none.checked = true;
      replaced = {};
    }
  });
}
