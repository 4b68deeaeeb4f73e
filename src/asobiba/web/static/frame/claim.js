// A personal link's secret is in the fragment, which no server or proxy sees, or logs.

document.getElementById("link").value = location.hash.slice(1);
for (const form of document.querySelectorAll("[action='/language']")) form.action += location.hash;
