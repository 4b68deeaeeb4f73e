// A review's address was opened before the review was made: ask for it, and then show it.

import { showProgress } from "./progress.js";

const status = document.getElementById("waiting");
const { source, seat, unreachable } = status.dataset;
const stop = showProgress(document.getElementById("progress"));
const request = { method: "POST", body: new URLSearchParams({ seat }), headers: { Accept: "application/json" } };
const answer = await fetch(source, request).then((response) => response.json()).catch(() => ({}));
stop();
if (answer.go) location.reload();
else status.textContent = answer.message ?? unreachable;
