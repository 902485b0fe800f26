"""What every game's rule tests ask of a match that they have arranged."""

from wartable.engine.record import record_of


class Refereed:
    """A subclass sets `match`."""

    @property
    def play(self):
        return self.match.run.play

    @property
    def state(self):
        return self.play.state

    @property
    def decision(self):
        return self.match.decision

    @property
    def asking(self):
        """The seat and rule of the pending decision or roll."""
        return (self.decision.seat, self.decision.rule)

    @property
    def options(self):
        return {option.id: option for option in self.decision.options}

    @property
    def dice(self):
        """How many the pending roll needs."""
        return len(self.options["dice"].dice)

    def events(self, rule):
        frames = record_of(self.match).frames()
        return [frame.event for frame in frames if frame.event and frame.event.rule == rule]
