// Changes a tree in place to match new HTML. Elements that stay are never replaced, so they keep
// their focus, scroll position and ticks. An element with an id is followed wherever it goes.

const OURS = new Set(["open", "style", "data-entering", "aria-busy"]);
const applied = new WeakMap();

/** Returns the elements that are new, and those whose `data-changed` has a new value. */
export function morph(root, html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  const next = parsed.content.firstElementChild;
  const wanted = new Set(Array.from(next.querySelectorAll("[id]"), idOf));
  const kept = [...root.querySelectorAll("[id]")].filter((element) => wanted.has(idOf(element)));
  const work = { kept: new Map(kept.map((element) => [idOf(element), element])), entered: [] };
  patch(root, next, work);
  return work.entered;
}

/** The Content-Security-Policy allows styles from scripts, but none from attributes. */
export function applyVars(root) {
  for (const element of root.querySelectorAll("[data-vars], [style]")) {
    const vars = element.dataset.vars ?? "";
    if (vars !== (applied.get(element) ?? "")) element.style.cssText = vars;
    applied.set(element, vars);
  }
}

function patch(node, next, work) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  if (node.dataset.changed !== next.dataset.changed) work.entered.push(node);
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name) && !OURS.has(name)) node.removeAttribute(name);
  }
  // What was being typed was about the value before, which may have been another seat's name.
  if (node.type === "text" && node.defaultValue !== next.defaultValue) node.value = next.defaultValue;
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value && name !== "open") node.setAttribute(name, value);
  }
  if (node instanceof HTMLTemplateElement) node.innerHTML = next.innerHTML;
  else if (!node.hasAttribute("data-keep")) patchChildren(node, next, work);
}

function patchChildren(parent, next, work) {
  let cursor = parent.firstChild;
  for (const want of next.childNodes) {
    let node = idOf(want) ? takeKept(want, work) : findAlike(cursor, want, work);
    if (node?.parentNode === parent) {
      removeUntil(cursor, node);
    } else {
      if (!node) {
        node = document.importNode(want, false);
        if (node.nodeType === Node.ELEMENT_NODE) work.entered.push(node);
      }
      parent.insertBefore(node, cursor);
    }
    patch(node, want, work);
    cursor = node.nextSibling;
  }
  removeUntil(cursor, null);
}

function takeKept(want, work) {
  const element = work.kept.get(idOf(want));
  work.kept.delete(idOf(want));
  return element?.nodeName === want.nodeName ? element : null;
}

function findAlike(cursor, want, work) {
  if (want.nodeType !== Node.ELEMENT_NODE) return cursor?.nodeType === want.nodeType ? cursor : null;
  for (let node = cursor; node && !work.kept.has(idOf(node)); node = node.nextSibling) {
    if (node.nodeName === want.nodeName && !idOf(node) && role(node) === role(want)) return node;
  }
  return null;
}

// A control is never reused for another move or request: a finger may already be on it.
function role(element) {
  return [element.classList[0], ...["data-moves", "value", "action"].map((name) => element.getAttribute(name))].join();
}

function removeUntil(node, end) {
  while (node !== end) {
    const gone = node;
    node = node.nextSibling;
    gone.remove();
  }
}

function idOf(node) {
  return node.getAttribute?.("id");
}
