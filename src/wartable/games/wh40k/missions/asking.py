"""The kinds of question that missions ask."""

from collections.abc import Iterable

from wartable.engine.decisions import PASS, Option
from wartable.engine.flow import Choice, Flow, Offer, ask
from wartable.engine.scene import Mark
from wartable.games.wh40k.missions.regions import regions_of
from wartable.games.wh40k.play import Play


class Place(Offer):
    """An objective or a terrain area."""

    group = "place"

    def __init__(self, play: Play, rule: str, place: str) -> None:
        self.id = f"place:{place}"
        self.play = play
        self.rule = rule
        self.place = place

    def describe(self) -> Option:
        layout = self.play.layout
        regions = regions_of(layout)
        ids = regions.sites[self.place].areas if self.place in regions.sites else (self.place,)
        outlines = (area.outline for area in layout.areas if area.id in ids)
        marks = tuple(Mark("path", (*outline, outline[0])) for outline in outlines)
        return Option(self.id, regions.names[self.place], self.rule, icon="objective", marks=marks)


def pick_place(
    play: Play,
    seat: int,
    rule: str,
    prompt: str,
    places: Iterable[str],
    decline: str = "",
    window: str | None = None,
) -> Flow[str | None]:
    """`places` has the best first, as that is what advice takes. With none, nothing is asked."""
    offers: list[Place | Choice] = [Place(play, rule, place) for place in places]
    if not offers:
        return None
    if decline:
        offers.append(Choice(PASS, decline, rule))
    taken, _ = yield from ask(seat, rule, lambda: prompt, offers.copy, window=window)
    return taken.place if isinstance(taken, Place) else None


def accepts(seat: int, rule: str, prompt: str, proposal: Iterable[str]) -> Flow[bool]:
    """Whether a player takes the referee's proposal, which saves several questions."""
    offers = [
        Choice(PASS, "As proposed", rule, "; ".join(proposal) or "None"),
        Choice("by-hand", "Choose one by one", rule),
    ]
    taken, _ = yield from ask(seat, rule, lambda: prompt, offers.copy, window="proposals")
    return taken.id == PASS
