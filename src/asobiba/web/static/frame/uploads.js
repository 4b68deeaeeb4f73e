// A file past its limit is refused here, before the wait of sending it.

const MEGABYTE = 1024 * 1024;

for (const chooser of document.querySelectorAll("[data-too-large]")) {
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    const { megabytes, zipMegabytes = megabytes, tooLarge } = chooser.dataset;
    const limit = /\.zip$/i.test(file?.name) ? zipMegabytes : megabytes;
    chooser.setCustomValidity(file?.size > limit * MEGABYTE ? tooLarge : "");
  });
}
