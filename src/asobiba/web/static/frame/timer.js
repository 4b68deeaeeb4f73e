// The turn timer.

const URGENT_SECONDS = 10;
let deadline;

function tick() {
  const timer = document.getElementById("timer");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  timer.toggleAttribute("data-urgent", left <= URGENT_SECONDS);
}

function refresh() {
  deadline = Date.now() + 1000 * document.getElementById("timer")?.dataset.seconds;
  tick();
}

document.addEventListener("table:update", refresh);
setInterval(tick, 250);
refresh();
