// The chime when your turn comes, and the turn timer.

import { table } from "./screen.js";
import { recall, remember } from "./storage.js";

const URGENT_SECONDS = 10;
const QUIET_MS = 1500;
let audio;
let deadline;
let lastTouch = 0;

function chime() {
  if (!audio) return;
  for (const [index, pitch] of [659, 988].entries()) {
    const at = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
}

// Browsers allow sound only from a context that a tap has woken.
function wakeAudio() {
  if (!recall("sound", false)) return;
  audio ??= new AudioContext();
  audio.resume();
}

function tick() {
  const timer = document.getElementById("timer");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  timer.toggleAttribute("data-urgent", left <= URGENT_SECONDS);
}

function refresh() {
  const sound = document.getElementById("sound");
  if (sound) sound.checked = recall("sound", false);
  deadline = Date.now() + 1000 * document.getElementById("timer")?.dataset.seconds;
  tick();
}

document.addEventListener("click", () => {
  lastTouch = Date.now();
  wakeAudio();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  remember("sound", target.checked);
  wakeAudio();
  if (target.checked) chime();
});

document.addEventListener("table:update", ({ detail: { before } }) => {
  refresh();
  const turnCame = "yours" in table.dataset && !("yours" in before);
  if (turnCame && recall("sound", false) && Date.now() - lastTouch > QUIET_MS) chime();
});

setInterval(tick, 250);
refresh();
