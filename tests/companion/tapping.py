"""A companion game, as a test taps it and reads it."""

from itertools import count

from wartable.engine import api
from wartable.engine.companion_taps import Tap, last_tap, make_tap, undo_tap
from wartable.engine.record import record_of

_IDS = count()


class Phone:
    _shown = (None, None, [])

    def __init__(self, game, own, other=None, scenario=None, house=None, seed=1, seat=0):
        self.match = api.new_companion(game, own, other, scenario, seed, seat=seat, house_rules=house)

    @classmethod
    def at(cls, match):
        phone = object.__new__(cls)
        phone.match = match
        return phone

    @property
    def state(self):
        return self.match.run.play.state

    def tap(self, key, amount=1):
        make_tap(self.match, Tap(f"tap-{next(_IDS)}", key, amount))

    def undo(self):
        undo_tap(self.match, last_tap(self.match))

    def panels(self, tab=None):
        run = self.match.run
        if self._shown[:2] != (run, run.inputs):
            self._shown = (run, run.inputs, self.match.game.pad(run.play).panels)
        return [each for each in self._shown[2] if tab in (None, each.tab)]

    def panel(self, id):
        return next(each for each in self.panels() if each.id == id)

    def control(self, key):
        return next(each for panel in self.panels() for each in panel.controls if each.key == key)

    def value(self, key):
        return self.control(key).value

    def notes(self, id):
        return [label.text for label in self.panel(id).notes]

    def owed(self):
        return [panel.title.text for panel in self.panels("owed")]

    def settle(self, name):
        """Answers the first roll that is owed."""
        self.tap(f"{self.panels('owed')[0].id}/{name}")

    def title(self):
        return self.panels("bar")[0].title.text

    def go_on(self, to=None):
        while True:
            self.tap(self.panels("bar")[0].controls[0].key)
            if to in (None, self.title()):
                return

    def unit(self, name, seat=0):
        return next(each.id for each in self.panels("army") if name in each.title.text and each.seat == seat)

    def attack(self, **draft):
        return self.match.game.attack_form(self.match.run.play, draft)

    def log(self):
        return [frame.event.text for frame in record_of(self.match).frames() if frame.event]
