"""A scenario's terms in a few lines, to read before the battle and during it."""

from collections.abc import Iterator

from wartable.engine.names import count
from wartable.engine.scene import Label, Notice
from wartable.games.damocles.content import RULES
from wartable.games.damocles.play import Play
from wartable.games.damocles.terms import Purchase
from wartable.games.damocles.victory.panic import FIRST_COUNT


def briefing(play: Play) -> tuple[Notice, ...]:
    return tuple(Notice(f"briefing-{n:02}", label, "briefing") for n, label in enumerate(_terms(play)))


def _terms(play: Play) -> Iterator[Label]:
    terms = play.terms
    if play.hook.rule:
        yield _named(play.hook.rule, icon="vp")
    for objective, times in terms.objectives.items():
        yield _named(objective, f" ×{times}" * (times > 1) if times else " does not count", "vp")
    yield from (_purchase(play, purchase) for purchase in terms.terrain)
    if terms.deployment == "defender-first":
        yield Label("The defender deploys first", "deployment")
    if terms.reinforcement:
        yield Label(f"Reinforcements from round {terms.reinforcement.round}", "reinforcement", "reserve")
    in_play = {
        "skirmish-mode": play.skirmish,
        "attack-defense": terms.deployment == "attack-defense",
        "river": terms.river,
        "stand-firm": terms.stand_firm,
        "surprise": terms.surprise,
        "night": terms.night != "never",
        "desperation": terms.desperation,
    }
    yield from (_named(rule) for rule, holds in in_play.items() if holds)
    if terms.confusion:
        yield Label("Control rolls have one more die", "control-roll")
    if play.hook.counts_vp:
        yield Label(f"Panic from round {max(terms.panic_from, FIRST_COUNT)}", "panic")
    yield Label(f"At most {count(play.house.round_limit, 'round')}", "end-of-battle")


def _named(rule: str, more: str = "", icon: str | None = None) -> Label:
    return Label(RULES[rule].name + more, rule, icon)


def _purchase(play: Play, purchase: Purchase) -> Label:
    points = purchase.points * (play.setup.size if purchase.scaled else 1)
    amount = f"{points}d6 scenery points" if purchase.rolled else count(points, "scenery point")
    return _named(purchase.method, f": {amount}")
