// Over plain HTTP there is no Clipboard API. If this fails too, the link is left selected.

document.querySelector("[data-copy]")?.addEventListener("click", ({ currentTarget: { dataset } }) => {
  document.getElementById(dataset.copy).select();
  if (document.execCommand("copy")) document.getElementById("copied").textContent = dataset.copied;
});
