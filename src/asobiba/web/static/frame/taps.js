// The guard against double taps, on every page: a control ignores a tap that comes too soon after
// it appeared or moved there, as the finger was on its way to something else. Keys always count.

import { recall, remember } from "./storage.js";

const TOO_SOON_MS = 350;
const FINGER_PX = 40;
// A dialog is one too, as a tap on its backdrop closes it.
const CONTROLS = "a, button, input, select, textarea, label, summary, dialog";

let layouts = [];
const renewed = new WeakMap();
let arrival;

/** Call just before controls may appear, move or be uncovered. A tap does so by itself. */
export function noteLayout() {
  const at = performance.now();
  const places = new Map(Array.from(document.querySelectorAll(CONTROLS), (control) => [control, placeOf(control)]));
  layouts = [...layouts.filter((layout) => at - layout.at < TOO_SOON_MS), { at, places }];
}

/** These controls stay where they are, but now stand for the next decision, and so count as new. */
export function renew(controls) {
  for (const control of controls) renewed.set(control, performance.now());
}

function placeOf(control) {
  const box = control.getBoundingClientRect();
  const onTop = box.width > 0 && control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  return { box, onTop };
}

function wasThere(control, before, { clientX: x, clientY: y }) {
  const now = placeOf(control);
  if (!before?.box.width || (now.onTop && !before.onTop)) return false;
  const { left, right, top, bottom } = before.box;
  return (left === now.box.left && top === now.box.top) || (left <= x && x <= right && top <= y && y <= bottom);
}

function comesTooSoon(tap) {
  const control = tap.target.closest("label") ?? tap.target.closest(CONTROLS);
  if (!control) return false;
  const isRecent = (at) => tap.timeStamp - at < TOO_SOON_MS;
  return (
    isRecent(renewed.get(control)) ||
    (isRecent(arrival.at) && Math.hypot(tap.clientX - arrival.x, tap.clientY - arrival.y) < FINGER_PX) ||
    layouts.some(({ at, places }) => isRecent(at) && !wasThere(control, places.get(control), tap))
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
