"""What must hold on every page."""

from axe_playwright_python.sync_playwright import Axe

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


def assert_accessible(page):
    """axe-core finds nothing serious."""
    # To preload, axe copies imported CSS into an inline style, which the page's policy refuses.
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, options=options).response["violations"]
    serious = [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in found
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
