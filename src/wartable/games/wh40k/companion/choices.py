"""What each side chooses before the battle, in secret: its disposition, its secondaries and its Plague."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Final

from msgspec import Struct

from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.forms import Pick
from wartable.engine.scene import Label
from wartable.games.wh40k.catalogue import dispositions
from wartable.games.wh40k.companion.state import Play, Sealed
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.factions.death_guard.gift import CHOSEN, GIFT, PLAGUES
from wartable.games.wh40k.missions.choosing import TACTICAL, primary_for
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.state import Side

_FIXED: Final = {
    "+".join(pair): pair for pair in combinations((id for id, card in SECONDARIES.items() if card.fixed), 2)
}


class Topic(Struct, frozen=True):
    id: str
    label: Label
    picks: Callable[[Play, int], list[Pick]]
    read: Callable[[Side], str]
    write: Callable[[Side, str], None]


def _dispositions(play: Play, seat: int) -> list[Pick]:
    army, terms = play.setup.armies[seat], play.setup.terms
    agreed = terms.dispositions[seat] if terms.dispositions else ""
    settled = agreed or (army.disposition if terms.event else "")
    allowed = (settled,) if settled else army.dispositions
    return [Pick(id, name) for name, id in dispositions().items() if id in allowed or not allowed]


def _set_disposition(side: Side, id: str) -> None:
    side.disposition = id


def _secondaries(play: Play, seat: int) -> list[Pick]:
    fixed = (
        Pick(id, " and ".join(RULES[card].name for card in pair), "Fixed") for id, pair in _FIXED.items()
    )
    return [Pick(TACTICAL, "Tactical"), *fixed]


def _set_secondaries(side: Side, choice: str) -> None:
    side.hand = _FIXED.get(choice, ())
    side.fixed = bool(side.hand)
    side.deck = () if side.fixed else tuple(sorted(SECONDARIES))


def _plagues(play: Play, seat: int) -> list[Pick]:
    return [Pick(id, RULES[id].name, rule=id) for id in PLAGUES if GIFT in play.setup.armies[seat].rules]


def plague_of(side: Side) -> str:
    return next((plague for plague in PLAGUES if CHOSEN + plague in side.rules), "")


def _set_plague(side: Side, plague: str) -> None:
    side.rules = (CHOSEN + plague,)


_DISPOSITION: Final = Topic(
    "disposition",
    Label("Force Disposition", "force-disposition"),
    _dispositions,
    lambda side: side.disposition,
    _set_disposition,
)
_SECONDARIES: Final = Topic(
    "secondaries",
    Label("Secondaries", "secondary-missions"),
    _secondaries,
    lambda side: "+".join(side.hand) or TACTICAL,
    _set_secondaries,
)
_PLAGUE: Final = Topic("plague", Label("Plague", GIFT, "plague"), _plagues, plague_of, _set_plague)


def begin(play: Play) -> None:
    """A side that does not choose has its list's own disposition, and Tactical missions."""
    for side, army in zip(play.state.sides, play.setup.armies, strict=True):
        allowed = [pick.value for pick in _dispositions(play, side.seat)]
        side.disposition = army.disposition if army.disposition in allowed else allowed[0]
        _set_secondaries(side, TACTICAL)


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    for side in state.sides:
        panel = pad.panel("setup", f"mission-{side.seat}", play.side(side.seat), side.seat)
        if primary := side.primary or _promised(play, side):
            panel.note(Label(f"Primary: {RULES[primary].name}", primary))
        # Some rules change the Plague during the battle.
        for topic in (_PLAGUE,) if state.round else (_DISPOSITION, _SECONDARIES, _PLAGUE):
            _offer(panel, play, side, topic)
        if state.round and _plagues(play, side.seat) and not plague_of(side):
            title = Label(f"{play.side(side.seat)}: pick a Plague", GIFT)
            _offer(pad.panel("owed", f"plague-{side.seat}", title, side.seat), play, side, _PLAGUE)


def _promised(play: Play, side: Side) -> str:
    """Its primary, where that is already known."""
    is_twisted = play.setup.terms.twist in ("mirrored-world", "scrambled-communications")
    if is_twisted or _is_secret(play, _DISPOSITION):
        return ""
    return primary_for(side.disposition, play.state.sides[1 - side.seat].disposition)


def _is_secret(play: Play, topic: Topic) -> bool:
    """It is open once revealed, so that a slip can be put right, and when only one side has a choice."""
    both_choose = all(len(topic.picks(play, seat)) > 1 for seat in (0, 1))
    return both_choose and not play.state.round and topic.id not in play.state.revealed


def _offer(panel: Filling, play: Play, side: Side, topic: Topic) -> None:
    label, picks, value = topic.label, topic.picks(play, side.seat), topic.read(side)
    if not _is_secret(play, topic):
        panel.one_of(topic.id, label, value, picks, partial(topic.write, side))
    elif any((each.topic, each.seat) == (topic.id, side.seat) for each in play.state.sealed):
        panel.note(Label(f"{label.text}: chosen, and hidden until both have", label.rule, tone="good"))
    else:
        usual = "".join(f" (or else {pick.label})" for pick in picks if pick.value == value)
        asked = Label(f"{label.text}, in secret{usual}", label.rule)
        panel.one_of(topic.id, asked, "", picks, partial(_seal, play, topic, side.seat), secret=True)


def _seal(play: Play, topic: Topic, seat: int, value: str) -> None:
    state = play.state
    state.sealed += (Sealed(topic.id, seat, value),)
    made = {each.seat: each.value for each in state.sealed if each.topic == topic.id}
    rule = topic.label.rule or ""
    if len(made) < len(state.sides):
        return play.report(rule, "{} chooses in secret.", play.side(seat), seat=seat)
    state.sealed = tuple(each for each in state.sealed if each.topic != topic.id)
    state.revealed += (topic.id,)
    for side in state.sides:
        topic.write(side, made[side.seat])
        name = next(pick.label for pick in topic.picks(play, side.seat) if pick.value == made[side.seat])
        play.report(rule, "{} reveals {}.", play.side(side.seat), name, seat=side.seat)
    return None
