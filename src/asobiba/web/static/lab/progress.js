// Follows a run, and shows its report when it ends.

const bar = document.getElementById("progress");
const status = document.getElementById("status");

async function follow() {
  try {
    const response = await fetch(bar.dataset.source);
    const run = await response.json();
    if (!response.ok || run.over) return location.reload();
    if (run.fraction) bar.value = run.fraction;
    status.textContent = run.text;
  } catch {
    status.textContent = status.dataset.offline;
  }
  setTimeout(follow, 500);
}

follow();
