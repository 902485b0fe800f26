"""Saves and damage for one pool (05.03, 05.04)."""

from collections.abc import Callable

from wartable.engine.decisions import PASS
from wartable.engine.events import Working
from wartable.engine.flow import Choice, Flow, ask
from wartable.engine.names import count
from wartable.games.wh40k.attacks.changes import modified
from wartable.games.wh40k.attacks.defences import Defence, allocation_groups
from wartable.games.wh40k.attacks.dice import Throws, roll_check
from wartable.games.wh40k.attacks.numbers import Attack, Check
from wartable.games.wh40k.attacks.situations import defence
from wartable.games.wh40k.attacks.wounds import Harm, wound_worth
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.profiles import NO_SAVE
from wartable.games.wh40k.state import Model, Unit

Group = list[Model]


def inflict(
    play: Play,
    attacker: Unit,
    target: Unit,
    attack: Attack,
    wounds: int,
    devastating: int,
    sees: Callable[[Model], bool],
    spared: frozenset[str] = frozenset(),
) -> Flow[Harm]:
    """`sees` says whether an attacking model sees one of the target's, for PRECISION.

    The models whose ids are `spared` take nothing, unless they are already hurt.
    """
    harm = Harm(play, target, attacker, attack.psychic)
    exposed = [model for model in play.living(target) if model.id not in spared or play.is_hurt(model)]
    if spared:
        play.cited.append("unseen-models")
    if not exposed:
        play.report("unseen-models", "No model of {} is left in sight.", target, seat=attacker.seat)
        return harm
    order = yield from _declare_order(play, target, exposed)
    marked = (yield from _mark(play, attacker, order, sees)) if attack.precision else None
    order = [[marked], *order] if marked else order
    damage = Throws(
        play,
        attacker,
        "inflict-damage",
        f"{attacker} rolls damage",
        "damage",
        attack.reroll("damage"),
        wound_worth(play, order[0][0]) * (order[0][0].wounds > 3),
    )

    def deal(model: Model, mortal: bool) -> Flow[None]:
        rolled = yield from damage.value(attack.damage)
        changes = attack.damage_changes(defence(play, model), mortal)
        yield from harm.deal(model, modified(rolled, changes), mortal)

    for face in sorted((yield from _roll_saves(play, target, attack, wounds, order))):
        group = next(filter(None, ([m for m in each if m.life == "alive"] for each in order)), None)
        harm.allocated += bool(group)
        if group and face < attack.save_needs(defence(play, group[0])):
            yield from deal((yield from harm.pick(group)), mortal=False)
    for _ in range(devastating):
        model = (
            marked if marked and marked.life == "alive" else (yield from harm.next_for_mortal_wounds(exposed))
        )
        if model:
            yield from deal(model, mortal=True)
    play.cited += (change.rule for change in attack.changes if change.what == "damage" and harm.lost)
    harm.report("inflict-damage", tuple(damage.shown))
    return harm


def _declare_order(play: Play, unit: Unit, models: list[Model]) -> Flow[list[Group]]:
    # A champion, who is listed first, is the last of its squad to fall.
    living = sorted(models, key=lambda m: (not play.is_bodyguard(m), m.recruit, -m.number))
    hurt = (n for n, model in enumerate(living) if play.is_hurt(model))
    order: list[Group] = []
    delegated = False
    for tier in allocation_groups([defence(play, model) for model in living], hurt):
        groups = [[living[n] for n in group] for group in tier]
        while len(groups) > 1 and not delegated:
            offers = [
                Choice(
                    PASS,
                    "In the usual order",
                    "allocation-groups",
                    ", then ".join(_name(play, g) for g in groups),
                )
            ]
            offers += (
                Choice(g[0].id, f"{_name(play, g)} next", "allocation-groups", _saves(defence(play, g[0])))
                for g in groups
            )
            prompt = f"Which models of {unit} take the saves next?"
            taken, _ = yield from ask(
                unit.seat, "allocation-groups", prompt.__str__, offers.copy, window="allocation"
            )
            if not (delegated := taken.id == PASS):
                order.append(groups.pop(offers.index(taken) - 1))
        order += groups
    return order


def _name(play: Play, group: Group) -> str:
    return " and ".join(dict.fromkeys(play.miniature(model).name for model in group))


def _saves(model: Defence) -> str:
    return f"W {model.wounds}, Sv {model.save}+"


def _mark(
    play: Play, attacker: Unit, order: list[Group], sees: Callable[[Model], bool]
) -> Flow[Model | None]:
    heroes = {g[0].id: g[0] for g in order if "CHARACTER" in play.miniature(g[0]).keywords and sees(g[0])}
    if not heroes or len(order) == 1:
        return None
    offers = [
        Choice(id, f"Pick out {play.miniature(model).name}", "precision") for id, model in heroes.items()
    ]
    offers.append(Choice(PASS, "Attack the unit as usual", "precision"))
    taken, _ = yield from ask(
        attacker.seat, "precision", lambda: "Use PRECISION?", offers.copy, window="precision"
    )
    if marked := heroes.get(taken.id):
        play.report(
            "precision", "{} picks out {}.", attacker, play.miniature(marked).name, seat=attacker.seat
        )
    return marked


def _roll_saves(play: Play, unit: Unit, attack: Attack, wounds: int, order: list[Group]) -> Flow[list[int]]:
    if not wounds:
        return []
    first = order[0][0]
    own = defence(play, first)
    needs = attack.save_needs(own)
    check = Check(needs, 7, attack.reroll("save-roll"), own.save, ())
    rolled = yield from roll_check(play, unit, "save-rolls", f"{unit} rolls saves", wounds, check)
    stake = min(attack.damage.mean, first.wounds) * wound_worth(play, first) * max(0, 7 - needs) / 6
    # A die that the first group cannot use may still reach a later one.
    each = (attack.save_needs(defence(play, group[0])) for group in order)
    useful = next((least for least in each if least < NO_SAVE), 0)
    yield from rolled.offer_reroll(play, "save-roll", rolled.fresh(lambda face: face < useful), stake)
    invulnerable = own.invulnerable_melee if attack.melee else own.invulnerable_ranged
    base = f"Invulnerable {needs}+" if needs == invulnerable < 7 else f"Sv {own.save}+, AP {attack.ap}"
    working = Working("save-rolls", base, (), f"{needs}+" if needs < 7 else "no save")
    play.cited.append("allocation-groups")
    text = "{} rolls {}, for {} first." if len(order) > 1 else "{} rolls {}."
    play.report(
        "save-rolls",
        text,
        unit,
        count(wounds, "save"),
        play.miniature(first).name,
        seat=unit.seat,
        dice=rolled.shown(needs),
        working=working,
    )
    return rolled.faces
