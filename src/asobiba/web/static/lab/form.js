import { keepOptionsInStep } from "../frame/options.js";

const form = document.getElementById("lab");
keepOptionsInStep(form);

// An upload takes the form along, so that what was chosen there is not lost.
for (const upload of document.querySelectorAll("[data-on-change]")) {
  upload.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of new FormData(form)) formData.append(name, value);
  });
}
