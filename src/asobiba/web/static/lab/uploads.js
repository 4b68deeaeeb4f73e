// A file past the limit is refused here, before the wait of sending it.

const LIMIT = 2 * 1024 * 1024;

for (const chooser of document.querySelectorAll("[data-too-large]")) {
  chooser.addEventListener("change", () => {
    chooser.setCustomValidity(chooser.files[0]?.size > LIMIT ? chooser.dataset.tooLarge : "");
  });
}
