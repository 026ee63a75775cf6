"""Using the page as a person does, with a mouse or a finger."""

import base64
import io
import json
import re
import shutil
import wave
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support import eventually, program

DEVICES = {
    "laptop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
    "firefox": {"viewport": {"width": 1280, "height": 800}},
}
AGENDA = ["1. Battery cost", "2. Brakes", "3. Office plants", "4. Mobile app", "5. Launch event", "6. Hiring"]
WRONG_AGENDA = ["Volcano tourism", "Opera tickets", "Penguin feeding"]

# The phone is Chromium, so these run in both browsers too.
by_finger_and_mouse = pytest.mark.parametrize("device", ["phone", "firefox"])
in_both_browsers = pytest.mark.parametrize("device", ["laptop", "firefox"])
on_a_phone = pytest.mark.parametrize("device", ["phone"])

# Chromium's own windows, spare processes and calls home only cost time.
_UNUSED_FEATURES = (
    "AutofillServerCommunication BackForwardCache MediaRouter OptimizationHints PaintHolding PreloadTopChromeWebUI "
    "RenderDocument SpareRendererForSitePerProcess Translate WebUIOmniboxAimPopup WebUIOmniboxPopup"
)
_QUIET = [
    *"--disable-gpu --disable-quic --disable-background-networking --disable-component-update".split(),
    *"--kiosk --force-prefers-reduced-motion --js-flags=--no-opt".split(),
    f"--disable-features={','.join(_UNUSED_FEATURES.split())}",
]
_QUIET_FIREFOX = {
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "toolkit.cosmeticAnimations.enabled": False,
    "ui.caretBlinkTime": 0,
    "ui.prefersReducedMotion": 1,
    "browser.download.alwaysOpenPanel": False,
}

_CALLS = re.compile(r"/(segment|chapters\?)")
_TRANSFER = """([name, type, content]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(content), letter => letter.charCodeAt(0))], name, {type}));
    return transfer;
}"""


def launch(playwright, is_firefox, downloads):
    if not is_firefox:
        # The shell is the same engine with no windows, and costs less.
        chromium = shutil.which("chromium-headless-shell") or program("chromium")
        return playwright.chromium.launch(executable_path=chromium, args=_QUIET, downloads_path=downloads)
    # This channel drives a stock Firefox, through WebDriver BiDi.
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program("firefox-esr"),
        downloads_path=downloads,
        firefox_user_prefs={"dom.events.testing.asyncClipboard": True, **_QUIET_FIREFOX},
    )


class Editor:
    """One tab. It records its requests, the questions that it asks, and whatever it should never do."""

    def __init__(self, browser, device, downloads):
        permissions = [] if device == "firefox" else ["clipboard-read", "clipboard-write"]
        page = browser.new_page(**DEVICES[device], permissions=permissions)
        self.page, self.has_touch, self.downloads = page, device == "phone", downloads
        self.requests, self.faults, self.questions, self.agrees = [], [], [], True
        self.rows, self.alert = page.locator("#chapters button"), page.get_by_role("alert")
        self.heading, self.line = page.locator(".heading.current"), page.locator(".line.current")
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._note_fault)
        page.on("dialog", self._answer)

    def _answer(self, dialog):
        self.questions.append(dialog.type)
        (dialog.accept if self.agrees else dialog.dismiss)()

    def _note_fault(self, message):
        # Tests cause failed requests on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    @contextmanager
    def visiting(self, url):
        """The page must throw no error, ask nothing of any other address, and store nothing."""
        self.requests, self.faults, self.agrees = [], [], True
        self.page.goto(url)
        self.questions = []
        yield self
        assert not self.faults
        assert [request.url for request in self.requests if not request.url.startswith((url, "blob:"))] == []
        assert self.page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0

    @contextmanager
    def _intercepting(self, handle):
        self.page.route(_CALLS, handle)
        try:
            yield
        finally:
            self.page.unroute(_CALLS)

    def failing_server(self):
        return self._intercepting(lambda route: route.fulfill(status=503, body="Unavailable"))

    def altered_answers(self, alter):
        def handle(route):
            answer = route.fetch().json()
            alter(answer)
            route.fulfill(json=answer)

        return self._intercepting(handle)

    @contextmanager
    def resized(self, width, height):
        before = self.page.viewport_size
        self.page.set_viewport_size({"width": width, "height": height})
        try:
            yield
        finally:
            self.page.set_viewport_size(before)

    @contextmanager
    def slow_server(self):
        """No answer comes until the block ends. It gives a function that waits for the first request."""
        hold = """() => {
            const [fetch, {promise, resolve}] = [window.fetch, Promise.withResolvers()];
            const gate = {isAsked: false, release: () => { window.fetch = fetch; resolve(); }};
            window.fetch = (...request) => {
                gate.isAsked = true;
                return fetch(...request).then(answer => promise.then(() => answer));
            };
            return gate;
        }"""
        gate = self.page.evaluate_handle(hold)
        yield lambda: eventually(lambda: gate.evaluate("gate => gate.isAsked"), 30)
        gate.evaluate("gate => gate.release()")

    def would_warn(self):
        """Whether leaving the page now would bring the browser's question."""
        return not self.page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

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

    def ask_model(self, context="", keep_chapters=False):
        self.press(self.page.locator("#ask-model"))
        self.page.fill("#context", context)
        self.page.get_by_label("Keep the chapters where they are").set_checked(keep_chapters)
        self.press("Write the minutes")

    def await_model(self):
        expect(self.page.locator("#progress")).to_be_hidden()
        self.settle()

    def write_minutes(self, **choices):
        self.ask_model(**choices)
        self.await_model()

    def minutes(self):
        """The summaries, decisions and actions on screen, in order."""
        self.settle()
        return self.page.locator(".minute .text:not(.empty)").all_text_contents()

    def retype(self, field, text):
        self.press(field)
        self.keys("Control+a")
        self.page.keyboard.insert_text(text)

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
        self.page.focus("#count")
        self.keys("Control+a", *str(count), "Enter")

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
        self.press("Chapters")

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
        expect(self.page.locator("#preview")).to_have_attribute("aria-busy", "false")
        return self.page.input_value("#preview")

    def _downloaded_by(self, button):
        """The file's text. Playwright is not told of Firefox's downloads, so this watches the folder."""
        before = set(self.downloads.iterdir())
        self.press(button)

        def finished():
            new = set(self.downloads.iterdir()) - before
            return len(new) == 1 and (path := new.pop()).suffix not in (".part", ".crdownload") and path.read_text()

        return eventually(finished, 30)

    def download(self, name):
        self.preview(name)
        return self._downloaded_by("Download")

    def save(self):
        return self._downloaded_by("Save")

    def clipboard(self):
        expect(self.page.locator("#export-status")).to_have_text("Copied.")
        return self.page.evaluate("navigator.clipboard.readText()")

    def expect_at(self, index):
        """The list marks this chapter, and its place in the transcript is inside the window."""
        expect(self.rows.nth(index)).to_have_attribute("aria-current", "true")
        expect(self.heading.locator(".number")).to_have_text(str(index + 1))
        expect(self.line).to_be_in_viewport(ratio=0.9)


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def retimed(turns, scale=1, shift=0):
    return {"turns": [turn | {key: turn[key] * scale + shift for key in ("start", "end")} for turn in turns]}


def seconds_of(clock):
    return sum(int(field) * 60**power for power, field in enumerate(reversed(clock.split(":"))))


def silence(seconds):
    """A WAV file."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 3000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 3000 * seconds)
    return file.getvalue()
