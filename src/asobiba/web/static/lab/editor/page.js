// What the editor's modules share: the page's data, its words, and a way to make elements.

export const data = JSON.parse(document.getElementById("editor-data").textContent);
export const { vocabulary, words } = data;

export const byId = (id) => document.getElementById(id);

export function say(word, values) {
  return words[word].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** A name with a hyphen, and `role`, is an attribute, and any other a property. Empty children are left out. */
export function make(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Even a write that changes nothing can make the browser style and lay the page out again. */
export function update(element, properties) {
  for (const [name, value] of Object.entries(properties)) if (element[name] !== value) element[name] = value;
}

/** Moves only the children that are out of place, as moving one takes its focus away. */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

// Safari ends a composition before its last key arrives, and only the key code tells.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** Calls `typed` when a field's text has changed, but not for text that is still being converted. */
export function onTyped(element, typed) {
  element.addEventListener("input", (event) => event.isComposing || typed(event.target));
  element.addEventListener("compositionend", (event) => typed(event.target));
}

let composition = null;
let settle;
addEventListener("compositionstart", () => (composition ??= new Promise((resolve) => (settle = resolve))));
for (const type of ["compositionend", "focusout"]) {
  addEventListener(type, () => {
    settle?.();
    composition = null;
  });
}

/** Waits until no text is being converted. */
export const composed = () => composition;

/** The server's refusal is thrown with its `status`. An error without one means no answer came. */
export async function post(path, body = {}) {
  const isForm = body instanceof FormData;
  const response = await fetch(path, {
    method: "POST",
    headers: isForm ? {} : { "Content-Type": "application/json" },
    body: isForm ? body : JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
  return answer;
}
