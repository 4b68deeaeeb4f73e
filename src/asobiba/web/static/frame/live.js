// A live table, or its lobby.

import { post } from "./actions.js";
import { listenForChoices, restoreChoice, selected } from "./choices.js";
import "./countdown.js";
import { toast } from "./dialogs.js";
import { patched } from "./patches.js";
import { show, table } from "./screen.js";
import { restoreAll } from "./sheets.js";
import { Socket } from "./socket.js";
import "./sounds.js";
import "./spectating.js";
import "./timer.js";

const { address, game } = document.body.dataset;
const GRACE_MS = 600;
let sentIn = null;
let offlineTimer = null;
let saidReading = false;

const socket = new Socket(`${address}/live`, {
  open() {
    saidReading = false;
    sayIfReading();
    const form = table.querySelector("[data-preview]");
    if (form && selected(form).length) preview(selected(form));
  },
  message(update) {
    if (update.stage && update.stage !== table.dataset.stage) return reload();
    if (update.patch) show({ ...update, html: patched(update.patch) });
    if (update.error) toast(update.error);
    if (update.error || update.whole || table.dataset.turn !== sentIn) table.removeAttribute("aria-busy");
    showOffline(false);
    document.body.toggleAttribute("data-connected", true);
  },
  lost() {
    document.body.toggleAttribute("data-connected", false);
    offlineTimer ??= setTimeout(() => showOffline(true), GRACE_MS);
  },
  // The host who deletes a table is already on the way to the front page.
  gone: () => setTimeout(reload, GRACE_MS),
});

function reload() {
  socket.close();
  location.reload();
}

function showOffline(offline) {
  clearTimeout(offlineTimer);
  offlineTimer = null;
  document.getElementById("offline").hidden = !offline;
  document.body.toggleAttribute("data-offline", offline);
}

function send(moves) {
  if (table.hasAttribute("aria-busy")) return;
  const { turn } = table.dataset;
  if (!socket.send({ type: "moves", moves, turn })) return showOffline(true);
  sentIn = turn;
  table.setAttribute("aria-busy", "true");
}

function preview(moves) {
  socket.send({ type: "draft", moves, turn: table.dataset.turn });
}

// The table's bots wait while a sheet hides the board.
function sayIfReading() {
  const sheet = Boolean(table.querySelector(".sheet:not([hidden])"));
  if (sheet !== saidReading && socket.send({ type: "reading", sheet })) saidReading = sheet;
}

// The choice is a cookie, which the socket shows to the server when it connects.
async function setGuide(shown) {
  if (shown) restoreAll();
  if (await post(`/guide/${game}`, { shown })) socket.connect();
}

function finishGuide() {
  if (table.matches("[data-guided][data-over]")) post(`/guide/${game}`, { shown: false });
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

listenForChoices(table, { send, preview });
restoreChoice(table);

document.addEventListener("click", ({ target }) => {
  const cover = target.closest("[data-uncover]");
  if (cover) socket.send({ type: "uncover", seat: Number(cover.dataset.uncover) });
  else if (target.closest("[data-skip-guide]")) setGuide(false);
  else if (target.closest("[data-show-guide]")) setGuide(true);
});

document.addEventListener("table:sheet", sayIfReading);

document.addEventListener("table:update", ({ detail: { before, entered } }) => {
  restoreChoice(table);
  sayIfReading();
  if (!("over" in before)) finishGuide();
  if (entered.some((element) => element.id === "seat-moved")) closeDialogs();
});
finishGuide();
