"""Using the page as a person does, with a mouse or a finger."""

import base64
import io
import json
import wave
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

DEVICES = {
    "laptop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
}

# Chromium's own windows, spare processes and calls home only cost time.
_UNUSED_FEATURES = (
    "AutofillServerCommunication BackForwardCache MediaRouter OptimizationHints PaintHolding PreloadTopChromeWebUI "
    "RenderDocument SpareRendererForSitePerProcess Translate WebUIOmniboxAimPopup WebUIOmniboxPopup"
)
QUIET = [
    *"--disable-gpu --disable-quic --disable-background-networking --disable-component-update".split(),
    *"--kiosk --force-prefers-reduced-motion --js-flags=--no-opt".split(),
    f"--disable-features={','.join(_UNUSED_FEATURES.split())}",
]

_TRANSFER = """([name, type, content]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(content), letter => letter.charCodeAt(0))], name, {type}));
    return transfer;
}"""


class Editor:
    """One tab. It records its requests, and whatever it should never do."""

    def __init__(self, browser, device):
        page = browser.new_page(**device, permissions=["clipboard-read", "clipboard-write"])
        self.page, self.has_touch, self.requests, self.faults = page, "has_touch" in device, [], []
        self.rows, self.alert = page.locator("#chapters button"), page.get_by_role("alert")
        self.heading, self.line = page.locator(".heading.current"), page.locator(".line.current")
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._note_fault)

    def _note_fault(self, message):
        # Tests cause failed requests on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    @contextmanager
    def visiting(self, url):
        """The page must throw no error, ask nothing of any other address, and store nothing."""
        self.page.unroute_all()
        self.page.context.set_offline(False)
        self.requests, self.faults = [], []
        self.page.goto(url)
        yield self
        assert not self.faults
        assert [request.url for request in self.requests if not request.url.startswith((url, "blob:"))] == []
        assert self.page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, target):
        """A locator, or a button's name."""
        target = self.button(target) if isinstance(target, str) else target
        (target.tap if self.has_touch else target.click)()

    def press_at(self, x, y):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(x, y)

    def press_again(self, name, times):
        """In one spot, so the button must not move."""
        place = centre(self.button(name))
        for _ in range(times):
            self.press_at(*place)

    def drag(self, target, pixels):
        x, y = centre(target)
        if self.has_touch:
            touch = self.page.context.new_cdp_session(self.page)
            for kind, places in (("Start", [x]), ("Move", [x + pixels / 2]), ("Move", [x + pixels]), ("End", [])):
                points = [{"x": place, "y": y} for place in places]
                touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + pixels, y, steps=2)
            self.page.mouse.up()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, selector, key="Tab"):
        for _ in range(30):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            self.keys(key)
        raise AssertionError(f"the keyboard does not reach {selector}")

    def settle(self):
        expect(self.page.locator("#busy")).to_be_hidden()

    def open_example(self):
        self.press("Try the example meeting")
        expect(self.rows.first).to_be_visible()

    def drop(self, name, content, media_type=""):
        content = json.dumps(content) if isinstance(content, dict) else content
        encoded = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
        transfer = self.page.evaluate_handle(_TRANSFER, [name, media_type, encoded])
        self.page.dispatch_event("body", "drop", {"dataTransfer": transfer})
        self.settle()

    def set_count(self, count):
        self.page.get_by_label("Number of chapters").fill(str(count))
        self.keys("Enter")
        self.settle()

    def rename(self, index, title):
        self.press(self.rows.nth(index))
        self.press(self.button("Rename", self.heading))
        self.page.keyboard.insert_text(title)
        self.keys("Enter")

    def remove(self, index):
        self.press(self.rows.nth(index))
        self.press(self.button("Remove this boundary", self.heading))

    def use_agenda(self, items):
        self.press("Agenda")
        self.press(self.page.locator("#edit-agenda"))
        self.page.fill("#agenda-text", "\n".join(items))
        self.press("Use this agenda")
        self.settle()

    def titles(self):
        self.settle()
        return self.rows.locator(".title").all_text_contents()

    def starts(self):
        """The line at which each chapter starts."""
        self.settle()
        return self.page.locator(".heading").evaluate_all("all => all.map(one => +one.nextSibling.dataset.line)")

    def preview(self, name):
        if not self.page.locator("#export-dialog").is_visible():
            self.press("Export")
        self.press(self.page.get_by_role("radio", name=name))
        expect(self.button("Download")).to_be_enabled()
        return self.page.input_value("#preview")

    def download(self, name):
        self.preview(name)
        with self.page.expect_download() as download:
            self.press("Download")
        return download.value.suggested_filename, Path(download.value.path()).read_text()

    def expect_at(self, index):
        """The list marks this chapter, and its place in the transcript is inside the window."""
        expect(self.rows.nth(index)).to_have_attribute("aria-current", "true")
        expect(self.heading.locator(".number")).to_have_text(str(index + 1))
        expect(self.line).to_be_in_viewport(ratio=0.9)


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def seconds_of(clock):
    return sum(int(field) * 60**power for power, field in enumerate(reversed(clock.split(":"))))


def silence(seconds):
    """A WAV file."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 3000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 3000 * seconds)
    return file.getvalue()
