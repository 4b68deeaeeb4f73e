// Shows each colour and picture on its card as soon as it is chosen.

const form = document.getElementById("look");
const styles = document.getElementById("colours");

function showColours() {
  const colours = [...form.querySelectorAll("[type=color]")].map(({ name, value }) => [name, value]);
  styles.href = `${styles.href.split("?")[0]}?${new URLSearchParams(colours)}`;
}

function showPicture(chooser) {
  const back = chooser.closest("li").querySelector(".back");
  const reader = new FileReader();
  reader.onload = () => {
    for (const old of back.querySelectorAll("img, .back-title, .back-icon")) old.remove();
    back.prepend(Object.assign(new Image(), { src: reader.result, alt: "" }));
  };
  if (chooser.files[0] && chooser.reportValidity()) reader.readAsDataURL(chooser.files[0]);
}

form.addEventListener("change", ({ target }) => {
  if (target.type === "color") showColours();
  if (target.type === "file") showPicture(target);
});

for (const button of form.querySelectorAll("[data-usual]")) {
  button.addEventListener("click", () => {
    button.parentElement.querySelector("input").value = button.dataset.usual;
    showColours();
  });
}

showColours();
