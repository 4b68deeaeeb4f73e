// The page's letters and emoji that no font has. Each is drawn as the same box as a non-character.
() => {
  const pen = new OffscreenCanvas(24, 24).getContext("2d", { willReadFrequently: true });
  pen.font = "16px sans-serif";
  const drawn = (letter) => {
    pen.clearRect(0, 0, 24, 24);
    pen.fillText(letter, 2, 18);
    return pen.getImageData(0, 0, 24, 24).data.join();
  };
  const box = drawn("\u{10FFFF}");
  const letters = new Set(document.body.innerText.match(/[\p{L}\p{Extended_Pictographic}]/gu));
  return [...letters].filter((letter) => drawn(letter) === box);
}
