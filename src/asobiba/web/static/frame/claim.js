// A personal link's secret is in the fragment, which no server or proxy sees, or logs.

const claim = document.getElementById("claim");
if (claim) claim.elements.link.value = location.hash.slice(1);
// The page comes back with its secret after a change of language, or a name that is refused.
for (const form of document.forms) form.action += location.hash;
