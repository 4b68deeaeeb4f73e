// Shows the face of the card that a menu names, as players remember pictures better than names.

for (const menu of document.querySelectorAll("[data-shows]")) {
  const show = () => {
    const face = document.querySelector(`template[data-card="${CSS.escape(menu.value)}"]`);
    document.getElementById(menu.dataset.shows).replaceChildren(face?.content.cloneNode(true) ?? "");
  };
  menu.addEventListener("change", show);
  addEventListener("pageshow", show);
}
