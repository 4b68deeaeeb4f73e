"""What must hold on every page."""

from axe_playwright_python.base import AXE_SCRIPT

TINY = {"width": 320, "height": 568}
SMALL = {"width": 360, "height": 640}
PHONE = {"width": 390, "height": 844}
TABLET = {"width": 820, "height": 1180}
DESKTOP = {"width": 1366, "height": 768}

_TOO_WIDE = """() => [
  ...document.querySelectorAll("html, .bar, .board, .dock, .dialog-body, .sheet-body")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.className || box.tagName}: ${box.scrollWidth} > ${box.clientWidth}`)"""

# A word inside a sentence is exempt, as in WCAG's rule on target size.
_TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility() && !control.matches(".term, .prose a, p a"))
  .map((control) => [control, (control.closest("label") ?? control).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([control, box]) => `${box.width}x${box.height} ${control.outerHTML.slice(0, 120)}`)"""

# An ancestor's ::before or ::after can lie over a control, and nothing shows it.
_UNDER_A_DECORATION = """() => [...document.querySelectorAll("button, select, summary, .input")]
  .filter((control) => control.checkVisibility() && !control.closest("[inert]"))
  .filter((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const hit = document.elementsFromPoint(x + width / 2, y + height / 2);
    return hit.includes(control) && hit[0] !== control && hit[0].contains(control);
  })
  .map((control) => `covered: ${control.outerHTML.slice(0, 120)}`)"""

_IDS_USED_TWICE = """() => [...document.querySelectorAll("[id]")]
  .filter((element) => document.getElementById(element.id) !== element)
  .map((element) => `the id ${element.id} is used twice`)"""

# Drawings, such as a playing card or a clock's dial, scale their own figures.
_SMALL_PRINT = """() => [...document.querySelectorAll("#table *, dialog *")]
  .filter((element) => element.checkVisibility() && !element.closest("svg, .sr-only"))
  .map((element) => [
    parseFloat(getComputedStyle(element).fontSize),
    [...element.childNodes].filter((node) => node instanceof Text).map((it) => it.data).join(""),
    element.className || element.parentElement.className,
  ])
  .filter(([size, text]) => size < 10.99 && /[\\p{L}\\p{N}]/u.test(text))
  .map(([size, text, name]) => `${size} px in .${name}: ${text.trim()}`)"""

_HIDDEN_BY_A_TIP = """() => {
  const tip = [...document.querySelectorAll(".tip")].find((each) => each.checkVisibility());
  const subjects = [...document.querySelectorAll(tip.dataset.about)];
  const isInSight = (element) => {
    const box = element.getBoundingClientRect(), cover = tip.getBoundingClientRect();
    const room = element.closest(".board, .dock").getBoundingClientRect();
    return box.height && box.top >= room.top - 1 && box.bottom <= room.bottom + 1
      && (box.bottom <= cover.top + 1 || box.top >= cover.bottom - 1 || box.right <= cover.left);
  };
  if (!subjects.length) return [`${tip.id} is about nothing`];
  return [...subjects, ...document.querySelectorAll(".station, .contender, .jack-desk")]
    .filter((element) => !isInSight(element))
    .map((element) => `${tip.id} hides ${element.id || element.className}`);
}"""


# Contrast takes half of a scan, and texts that are drawn alike have the same. So axe is given the
# first and the last of each kind. The rest of its rules see the whole page.
_AXE = """async () => {
  const unpainted = document.adoptedStyleSheets.splice(0);  // axe skips what it cannot see
  const paintOf = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity, filter } = getComputedStyle(element);
    const own = [element.getAttribute("class"), backgroundColor, backgroundImage, opacity, filter];
    return own + paintOf(element.parentElement);
  };
  const hasText = (element) => element.matches("input, select, textarea")
    || [...element.childNodes].some((it) => it instanceof Text && /[\\p{L}\\p{N}]/u.test(it.data));
  const texts = [...(document.querySelector(":modal") ?? document.body).querySelectorAll("*")]
    .filter((element) => hasText(element) && element.checkVisibility({ visibilityProperty: true }))
    .filter((element) => !element.closest(":disabled"));
  const kinds = Map.groupBy(texts, (element) => {
    const { color, font, textShadow } = getComputedStyle(element);
    return [color, font, textShadow, paintOf(element)].join();
  });
  const samples = [...kinds.values()].flatMap((alike) => [alike[0], alike.at(-1)]);
  for (const element of samples) element.toggleAttribute("data-sample", true);
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });
  // To preload, axe copies imported CSS into an inline style, which the page's policy refuses.
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  for (const element of samples) element.removeAttribute("data-sample");
  document.adoptedStyleSheets = unpainted;
  return violations;
}"""


def assert_legible(page):
    """No word or number at a table is under 11 px."""
    faults = sorted(set(page.evaluate(_SMALL_PRINT)))
    assert not faults, "\n".join(faults)


def assert_tip_hides_nothing(page):
    """A tip is on show, and what it describes is wholly in view, as is every seat."""
    faults = page.evaluate(_HIDDEN_BY_A_TIP)
    assert not faults, "\n".join(faults)


def assert_accessible(page):
    """axe-core finds nothing serious."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    serious = [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in page.evaluate(_AXE)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)


def assert_fits(page):
    """Nothing scrolls or is cut off sideways, and every target can be hit, and is 44 px each way.

    No id is used twice either, as an update follows elements by their ids.
    """
    checks = ", ".join([_TOO_WIDE, _TOO_SMALL, _UNDER_A_DECORATION, _IDS_USED_TWICE])
    faults = page.evaluate(f"[{checks}].flatMap((check) => check())")
    assert not faults, "\n".join(faults)
