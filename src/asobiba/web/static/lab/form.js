import { keepOptionsInStep } from "../frame/options.js";

const form = document.getElementById("lab");
keepOptionsInStep(form);

// An upload, or a rules file's button, takes the form along, so that what was chosen is not lost.
for (const other of document.querySelectorAll("[data-on-change], #files form")) {
  other.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of new FormData(form)) formData.append(name, value);
  });
}
