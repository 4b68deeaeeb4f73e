// Shows what just happened: elements that enter, change or travel.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(0.2, 0.8, 0.3, 1)";

/** Call before an update. The function returned, if any, plays the motion, given what entered. */
export function watchMotion(root) {
  if (reduced.matches || document.hidden) return null;
  const before = new Map();
  for (const element of root.querySelectorAll("[data-travel]")) {
    before.set(element, element.getBoundingClientRect());
  }
  return (entered) => {
    const beat = Number(root.dataset.beat);
    if (!beat) return;
    document.documentElement.style.setProperty("--beat", `${beat}ms`);
    for (const [element, from] of before) {
      if (element.isConnected) travel(element, from, beat);
    }
    for (const element of new Set(entered)) enter(element, beat);
  };
}

function enter(element, beat) {
  const origin = element.dataset.from && document.getElementById(element.dataset.from);
  if (origin) travel(element, origin.getBoundingClientRect(), beat);
  if (!element.dataset.enter) return;
  element.style.setProperty("--delay", `${delay(element, beat)}ms`);
  if (element.dataset.entering) {
    delete element.dataset.entering;
    element.getAnimations(); // Settles the styles, so that the animation starts afresh.
  }
  element.dataset.entering = element.dataset.enter;
  const endless = (animation) => animation.effect.getComputedTiming().endTime === Infinity;
  const animations = element.getAnimations({ subtree: true }).filter((each) => !endless(each));
  Promise.allSettled(animations.map((animation) => animation.finished)).then(() => {
    const restarted = element.getAnimations().some((each) => each.animationName && !endless(each));
    if (!restarted) delete element.dataset.entering;
  });
}

function travel(element, from, beat) {
  for (const animation of element.getAnimations()) {
    if (animation.id === "travel") animation.cancel();
  }
  const to = element.getBoundingClientRect();
  const x = from.left + from.width / 2 - to.left - to.width / 2;
  const y = from.top + from.height / 2 - to.top - to.height / 2;
  if (!from.width || !to.width || Math.hypot(x, y) < 2) return;
  element.animate(
    { translate: [`${x}px ${y}px`, "0 0"], zIndex: [10, 10] },
    { id: "travel", duration: beat * 1.25, delay: delay(element, beat), easing: EASING, fill: "backwards" },
  );
}

function delay(element, beat) {
  return Number(element.dataset.delay ?? 0) * beat;
}
