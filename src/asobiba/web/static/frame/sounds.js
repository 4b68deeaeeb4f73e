// The chime when your turn comes, and quiet sounds for dice, cards and wins. Each kind has a switch
// in the menu, off at first. They are synthesised, so there is nothing to download.

import { table } from "./screen.js";
import { recall, remember } from "./storage.js";

// By the id of each switch, which is also its key in storage: what it plays when turned on.
const SAMPLES = { sound: chime, effects: dice };
const DICE = "[data-enter=land]";
const CARDS = "[data-from], [data-enter=flip]";
const MOST_CARDS = 4;
const QUIET_MS = 1500;
let audio;
let lastTouch = 0;

const isOn = (kind) => recall(kind, false);

/** Plays `source` through `shaped`, from `delay` seconds on, dying away over `length`. */
function strike(source, shaped, { delay, length, volume }) {
  const at = audio.currentTime + delay;
  const fader = new GainNode(audio, { gain: 0 });
  fader.gain.setValueAtTime(0, at);
  fader.gain.linearRampToValueAtTime(volume, at + 0.004);
  fader.gain.exponentialRampToValueAtTime(0.001, at + length);
  shaped.connect(fader).connect(audio.destination);
  source.start(at);
  source.stop(at + length);
}

function tone(frequency, envelope) {
  const oscillator = new OscillatorNode(audio, { frequency });
  strike(oscillator, oscillator, envelope);
}

function noise(frequency, Q, envelope) {
  const buffer = audio.createBuffer(1, audio.sampleRate * envelope.length, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  strike(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q })), envelope);
}

function chime() {
  for (const [nth, pitch] of [659, 988].entries()) tone(pitch, { delay: nth * 0.12, length: 0.5, volume: 0.2 });
}

// Each bounce comes sooner and softer than the last.
function dice() {
  for (const [nth, delay] of [0, 0.11, 0.19, 0.24].entries()) {
    noise(1500 + 900 * Math.random(), 5, { delay, length: 0.06, volume: 0.7 / (1 + nth / 2) });
  }
}

function card(delay) {
  noise(3400, 0.8, { delay, length: 0.14, volume: 0.14 });
}

function fanfare() {
  for (const [nth, pitch] of [523, 659, 784, 1047].entries()) {
    tone(pitch, { delay: 0.2 + nth * 0.11, length: nth < 3 ? 0.35 : 1, volume: 0.12 });
  }
}

function celebrate() {
  if (audio && isOn("effects") && "won" in table.dataset) fanfare();
}

function accompany(entered) {
  if (entered.some((element) => element.matches(DICE))) dice();
  const beat = Number(table.dataset.beat) / 1000;
  const delays = entered.filter((element) => element.matches(CARDS)).map(({ dataset }) => beat * (dataset.delay ?? 0));
  for (const delay of [...new Set(delays)].slice(0, MOST_CARDS)) card(delay);
}

// Browsers allow sound only from a context that a tap has woken.
function wakeAudio() {
  if (!Object.keys(SAMPLES).some(isOn)) return;
  audio ??= new AudioContext();
  audio.resume();
}

function showSwitches() {
  for (const control of table.querySelectorAll("[data-sound]")) control.checked = isOn(control.id);
}

document.addEventListener("click", () => {
  lastTouch = Date.now();
  wakeAudio();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-sound]")) return;
  remember(target.id, target.checked);
  wakeAudio();
  if (target.checked) SAMPLES[target.id]();
});

document.addEventListener("table:update", ({ detail: { before, entered, whole } }) => {
  showSwitches();
  // A sleeping context would save its sounds up, and play them all at the next tap.
  if (audio?.state !== "running") return;
  const turnCame = "yours" in table.dataset && !("yours" in before);
  if (turnCame && isOn("sound") && Date.now() - lastTouch > QUIET_MS) chime();
  if (whole || document.hidden || !isOn("effects")) return;
  accompany(entered);
  // A board that presents the result step by step says when it has reached the winner.
  if (!("over" in before) && !("course" in document.body.dataset)) celebrate();
});

document.addEventListener("table:crowned", celebrate);
showSwitches();
