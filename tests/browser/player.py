"""Uses the client as a person does: by mouse or by finger, and only through what is on screen."""

import math
import re

from playwright.sync_api import expect

SEED = 5


class Player:
    def __init__(self, page, touch=False):
        self.page, self.touch, self.faults = page, touch, []
        self.dock = page.get_by_role("region", name="Decision")
        self._devtools = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked)
        page.on("response", lambda reply: reply.status >= 500 and self.faults.append(reply.url))
        page.route("**/api/internal/matches", self._seed_new_match)

    def _seed_new_match(self, route):
        body = route.request.post_data_json
        route.continue_(post_data=body and body | {"seed": SEED})

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def press(self, what, role="button"):
        target = self.page.get_by_role(role, name=what, exact=True).last if isinstance(what, str) else what
        (target.tap if self.touch else target.click)()

    def choose_game(self, mode="Play a bot", game="Dead Gods"):
        self.page.goto("/")
        self.press(self.page.get_by_role("region", name=game).get_by_role("link", name=mode))

    def open_record(self, path):
        self.page.goto("/")
        self.page.locator("input[type=file]").first.set_input_files(path)
        self.press("To the table")

    def sit_down(self, speed="Instant", primer=True):
        self.press("Start")
        if primer:
            self.press("To the table")
        self.set_speed(speed)

    def set_speed(self, speed):
        self.press("Menu")
        self.press(self.page.get_by_role("dialog").get_by_role("button", name=speed))
        self.press("Close")

    def start(self, mode="Play a bot", speed="Instant"):
        """Starts a game, and gets past set-up."""
        self.choose_game(mode)
        self.sit_down(speed)
        self.answer(lambda: self.press("Set up the rest for me"))

    def wait(self, after=None):
        """Waits to be asked something new. Returns False if the game ends instead."""
        asked = f'.dock[data-serial]:not([data-serial="{after}"])'
        self.page.locator(f"{asked}, .result").first.wait_for(state="attached")
        return not self.page.locator(".result").count()

    def answer(self, act):
        self.wait()
        serial = self.dock.get_attribute("data-serial")
        act()
        return self.wait(after=serial)

    def prompt(self):
        return self.dock.get_by_role("heading", level=2).first.inner_text()

    def options(self, prefix=""):
        return self.page.locator(f'[data-option^="{prefix}"]' if prefix else "[data-option]")

    def offered(self):
        return self.options().evaluate_all("buttons => buttons.map(button => button.dataset.option)")

    def choose(self, option):
        return self.answer(lambda: self.press(self.page.locator(f'[data-option="{option}"]')))

    def type_dice(self, face):
        """Says that every die of the roll shows `face`."""
        pool = int(re.search(r"(\d+)d\d", self.prompt())[1])
        if self.page.locator("form.dice-entry").count():
            self.page.get_by_label(f"Dice that show {face}").fill(str(pool))
            self.press("Use my dice")
        else:
            for _ in range(pool):
                self.press(self.page.locator(f'[data-key="{face}"]'))

    def open_tab(self, name):
        """A laptop shows every panel at once."""
        if self.touch:
            self.press(name)

    def follow_suggestion(self):
        self.press("Suggest")
        self.press("Confirm")

    def play_until(self, prefix):
        """Follows suggestions until an option like this is offered."""
        while not self.options(prefix).count():
            assert self.answer(self.follow_suggestion), f"the game ended before {prefix} was offered"

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def piece(self, id):
        return self.centre(f'[data-piece="{id}"] .base')

    def active(self):
        return self.page.locator("[data-piece]:has(.halo.active)").get_attribute("data-piece")

    def place_of(self, id):
        """Where a piece is on the table, in inches."""
        transform = self.page.locator(f'[data-piece="{id}"]').get_attribute("transform")
        return tuple(map(float, transform.removeprefix("translate(").removesuffix(")").split(",")))

    def on_screen(self, x, y):
        script = "(world, [x, y]) => new DOMPoint(x, y).matrixTransform(world.getScreenCTM()).toJSON()"
        point = self.page.locator(".world").evaluate(script, [x, y])
        return (point["x"], point["y"])

    def scale(self):
        return math.dist(self.on_screen(0, 0), self.on_screen(1, 0))

    def settle(self):
        """Waits until another press would not be taken for the second half of a double click."""
        self.page.locator(".shield").wait_for(state="detached")

    def point_at(self, at):
        self.settle()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*at)

    def drag(self, start, end, before_letting_go=lambda: None):
        self.settle()
        if self.touch:
            self.fingers("touchStart", start)
            for n in range(1, 5):
                self.fingers("touchMove", [a + (b - a) * n / 4 for a, b in zip(start, end, strict=True)])
            before_letting_go()
            # Coming to rest first, as Chromium swallows the tap that follows a flick.
            self.page.wait_for_timeout(150)
            self.fingers("touchMove", (end[0] + 1, end[1]))
            self.fingers("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            before_letting_go()
            self.page.mouse.up()

    def drop(self, start, end):
        """Drags, and confirms if that is asked for."""
        serial = self.dock.get_attribute("data-serial")
        self.drag(start, end)
        self.page.locator(f'.held, .dock:not([data-serial="{serial}"])').first.wait_for()
        if self.page.locator(".held").count():
            self.press("Confirm")

    def fingers(self, action, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": action, "touchPoints": touches})

    def events(self):
        return int(self.page.locator(".log").get_attribute("data-events"))

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

    def expect_text(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()
