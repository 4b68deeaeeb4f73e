// Shrinks each card's type until its text is inside the safe margin, and measures the result.
// Lengths are in millimetres, and type is in points.
(margin) => [...document.querySelectorAll(".cut")].map((card) => {
  const box = card.getBoundingClientRect();
  const zoom = box.width / parseFloat(getComputedStyle(card).width);
  const mm = (96 / 25.4) * zoom;
  const safe = margin * mm - zoom / 2;

  const texts = [];
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.data.trim() && !text.parentElement.closest("[aria-hidden]")) texts.push(text);
  }
  const pixels = (text) => parseFloat(getComputedStyle(text.parentElement).fontSize);
  const fits = (text) => {
    const range = document.createRange();
    range.selectNode(text);
    // A line's box is taller than its letters.
    const half = (pixels(text) * zoom) / 2;
    return [...range.getClientRects()].every(({ left, right, top, height }) =>
      left >= box.left + safe && right <= box.right - safe &&
      top + height / 2 - half >= box.top + safe && top + height / 2 + half <= box.bottom - safe);
  };

  for (let squeeze = 0.98; squeeze > 0.1 && !texts.every(fits); squeeze *= 0.98) {
    card.style.setProperty("--squeeze", squeeze);
  }
  const picture = card.querySelector("img");
  const frame = picture?.getBoundingClientRect();
  return {
    smallest_type: Math.min(...texts.map(pixels)) * 0.75,
    picture: picture && [picture.getAttribute("src"), frame.width / mm, frame.height / mm],
  };
})
