// The log, and what a screen reader is told.

const log = document.getElementById("log");
const dialog = document.getElementById("log-dialog");
const column = document.getElementById("log-column");
const announcer = document.getElementById("announcer");
const wide = matchMedia("(min-width: 64rem)");
const ANNOUNCEMENTS_KEPT = 30;

function place() {
  (wide.matches ? column : dialog.querySelector(".dialog-body")).append(log);
  if (wide.matches) dialog.close();
  scrollToEnd();
}

function scrollToEnd() {
  log.parentElement.scrollTop = log.parentElement.scrollHeight;
}

/** Adds lines to the log, or replaces it with them when `whole`. */
export function writeLog(html, whole) {
  const { scrollHeight, scrollTop, clientHeight } = log.parentElement;
  const following = scrollHeight - scrollTop - clientHeight < 40;
  const known = log.children.length;
  if (whole) log.innerHTML = html;
  else log.insertAdjacentHTML("beforeend", html);
  for (const line of [...log.children].slice(known).slice(-ANNOUNCEMENTS_KEPT)) announce(line.textContent);
  if (following) scrollToEnd();
}

export function latestLine() {
  return log.lastElementChild?.cloneNode(true).childNodes ?? [];
}

export function announce(text) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild.remove();
}

wide.addEventListener("change", place);
dialog.addEventListener("opened", scrollToEnd);
place();
