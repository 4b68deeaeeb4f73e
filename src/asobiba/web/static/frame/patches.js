// The server sends a table's HTML as changes to what it sent before. See patches.py.

let pieces = [];

export function patched(patch) {
  pieces = patch.flatMap((part) => (typeof part === "string" ? part : pieces.slice(...part)));
  return pieces.join("");
}
