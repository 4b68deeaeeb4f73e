// The guard against double taps, on every page: a control ignores a tap that comes too soon after
// it appeared or moved there, as the finger was on its way to something else. Keys always count.

import { recall, remember } from "./storage.js";

const TOO_SOON_MS = 350;
const FINGER_PX = 40;
// A dialog is one too, as a tap on its backdrop closes it.
const CONTROLS = "a, button, input, select, textarea, label, summary, dialog";
const COVERS = "dialog, [data-dismissable]";

let layouts = [];
const renewed = new WeakMap();
let arrival;

/** Call just before controls may appear, move or be uncovered. A tap does so by itself. */
export function noteLayout() {
  const at = performance.now();
  const layout = { at, controls: boxesOf(CONTROLS), covers: boxesOf(COVERS) };
  layouts = [...layouts.filter((earlier) => at - earlier.at < TOO_SOON_MS), layout];
}

/** These controls stay where they are, but now stand for the next decision, and so count as new. */
export function renew(controls) {
  for (const control of controls) renewed.set(control, performance.now());
}

function boxesOf(selector) {
  const boxes = Array.from(document.querySelectorAll(selector), (element) => [element, element.getBoundingClientRect()]);
  return new Map(boxes.filter(([, box]) => box.width));
}

function wasThere(control, { controls, covers }, { clientX: x, clientY: y }) {
  const isUnderFinger = (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  for (const [cover, box] of covers) {
    const hasGone = !cover.getClientRects().length;
    if (hasGone && (cover.matches("dialog") || isUnderFinger(box))) return false;
  }
  const [before, now] = [controls.get(control), control.getBoundingClientRect()];
  return Boolean(before) && (isUnderFinger(before) || (before.x === now.x && before.y === now.y));
}

function comesTooSoon(tap) {
  const control = tap.target.closest("label") ?? tap.target.closest(CONTROLS);
  if (!control) return false;
  const isRecent = (at) => tap.timeStamp - at < TOO_SOON_MS;
  return (
    isRecent(renewed.get(control)) ||
    (isRecent(arrival.at) && Math.hypot(tap.clientX - arrival.x, tap.clientY - arrival.y) < FINGER_PX) ||
    layouts.some((layout) => isRecent(layout.at) && !wasThere(control, layout, tap))
  );
}

// A list opens, and a field takes the focus, before the click.
for (const type of ["mousedown", "click"]) {
  addEventListener(type, (tap) => {
    if (!tap.detail) return;
    if (comesTooSoon(tap)) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else if (type === "click") {
      remember("tap", { x: tap.clientX, y: tap.clientY });
      noteLayout();
    }
  }, { capture: true });
}

// Of the page before this one, all that is known is where the finger was.
function arrive() {
  arrival = { ...recall("tap"), at: performance.now() };
}

addEventListener("pageshow", ({ persisted }) => persisted && arrive());
arrive();
