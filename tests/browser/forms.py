"""Filling in the forms that take a card file and rule options."""


def upload(page, field, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.set_input_files(f"[name={field}]", file)


def set_rule(page, key, text):
    field = page.locator(f"[name=rule-{key}]")
    field.evaluate("(field) => (field.closest('details').open = true)")
    field.fill(text)


def submit(page, button):
    """Press a button, and wait for the page that answers."""
    with page.expect_event("load"):
        page.click(f"text={button}")
