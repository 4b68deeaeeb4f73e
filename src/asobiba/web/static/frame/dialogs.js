// Dialogs, enlarged cards and terms, and short notices.

const TOAST_MS = 5000;
let toastTimer;

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  const zoomer = target.closest("[data-zoom]");
  if (opener) open(document.getElementById(opener.dataset.open));
  else if (zoomer) zoom(document.getElementById(zoomer.dataset.zoom));
  else if (target.matches("dialog.dialog") || target.closest("[data-close]")) target.closest("dialog").close();
});

async function open(dialog) {
  if (!dialog.open) dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
  const slot = dialog.querySelector("[data-load]");
  const response = slot && (await fetch(slot.dataset.load).catch(() => null));
  if (response?.ok) {
    slot.innerHTML = await response.text();
    delete slot.dataset.load;
  }
}

function zoom(template) {
  const dialog = document.getElementById("zoom");
  dialog.querySelector("h2").textContent = template.dataset.title;
  dialog.querySelector(".dialog-body").replaceChildren(template.content.cloneNode(true));
  open(dialog);
}

/** With no message, says that the server cannot be reached. */
export function toast(message) {
  const notice = document.getElementById("toast");
  // An open dialog is above everything that is not inside it.
  const above = document.querySelector("dialog[open]");
  const shown = above ? above.appendChild(floating(notice)) : notice;
  (above ? shown.firstChild : shown).textContent = message ?? notice.dataset.unreachable;
  shown.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (notice.hidden = true), TOAST_MS);
  if (above) setTimeout(() => shown.remove(), TOAST_MS);
}

function floating(notice) {
  const holder = Object.assign(document.createElement("div"), { className: "notices", role: "alert" });
  holder.append(Object.assign(document.createElement("p"), { className: notice.className }));
  return holder;
}
