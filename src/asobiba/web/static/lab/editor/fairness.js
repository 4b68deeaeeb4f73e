// "Is this card fair?": it asks again and again, and each answer rests on more games.

import { draft, isSaved, states } from "./draft.js";
import { listing } from "./listing.js";
import { byId, data, make, post, setText, words } from "./page.js";

const PAUSE_MS = 250;
const RETRY_MS = 3000;
/** The scale runs this many points each way. Its middle fifth is the report's two points each way. */
const REACH = 10;

const box = byId("fair");
const part = (selector) => box.querySelector(selector);
let subject;
let isAsking = false;
let timer;

/** Begin again if the card is another, or its games would be. */
export function draw() {
  const next = states.has(listing.open) ? `${listing.open} ${draft.games}` : undefined;
  if (next === subject) return;
  subject = next;
  show({ text: words.trying });
  askIn(PAUSE_MS);
}

function askIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(ask, delay);
}

async function ask() {
  if (!subject) return;
  if (isAsking || !isSaved() || document.hidden) return askIn(PAUSE_MS);
  const asked = subject;
  isAsking = true;
  const answer = await post(`${data.path}/fairness`, { card: listing.open }).catch(() => null);
  isAsking = false;
  if (asked !== subject) return;
  if (answer?.text) show(answer);
  if (!answer?.finished) askIn(answer ? 0 : RETRY_MS);
}

function show({ verdict, title, lead, figures = [], text, finished }) {
  box.dataset.verdict = verdict ?? "";
  box.toggleAttribute("data-finished", Boolean(finished));
  setText(part(".ed-verdict"), title ?? "");
  const place = (points) => `${50 + (50 * Math.max(-REACH, Math.min(points, REACH))) / REACH}%`;
  ["--value", "--low", "--high"].forEach((name, at) => box.style.setProperty(name, place(lead?.[at] ?? 0)));
  part("dl").replaceChildren(...figures.map(([name, value, interval]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, make("b", {}, value), " ", make("small", {}, interval)))));
  const spinner = !finished && make("span", { className: "spinner", role: "img", "aria-label": words.sharpening });
  part(".ed-progress").replaceChildren(spinner || "", text);
}
