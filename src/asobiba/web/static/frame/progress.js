// While a request is out, shows how far the server has got with it. A quick one shows nothing.

const ASK_EVERY_MS = 400;
const MOST_SILENT_ASKS = 150; // a form that was stopped, or that led to a download, never ends

/** It floats over the page, unless it is given a `place` there. Returns the function to call when the answer has come. */
export function showProgress(place = document.body) {
  const note = Object.assign(document.createElement("label"), { className: "progress-note" });
  const text = note.appendChild(document.createElement("span"));
  const bar = note.appendChild(document.createElement("progress"));
  text.setAttribute("role", "status");
  let silent = 0;
  let timer = setTimeout(ask, ASK_EVERY_MS);

  async function ask() {
    const told = await fetch("/progress").then((response) => response.json()).catch(() => null);
    if (timer === null) return;
    if (told?.text) {
      silent = 0;
      if (!note.isConnected) place.append(note);
      if (text.textContent !== told.text) text.textContent = told.text;
      bar.value = told.fraction;
    } else {
      note.remove();
    }
    if (++silent < MOST_SILENT_ASKS) timer = setTimeout(ask, ASK_EVERY_MS);
  }

  function stop() {
    clearTimeout(timer);
    timer = null;
    note.remove();
    removeEventListener("pagehide", stop);
  }

  addEventListener("pagehide", stop);
  return stop;
}
