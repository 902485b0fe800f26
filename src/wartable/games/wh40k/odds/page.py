"""The odds page: its two views, and their charts and tables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from msgspec.structs import astuple, replace

from wartable.engine.drafts import Sheet
from wartable.engine.errors import InputError
from wartable.engine.forms import Bar, Cell, Chart, Draft, Form, Grid, Pick
from wartable.engine.scene import Label
from wartable.games.wh40k.attacks.changes import Situation
from wartable.games.wh40k.odds import answers, inputs, queries, studies
from wartable.games.wh40k.odds.exact import Outcome, Pool, outcome
from wartable.games.wh40k.odds.inputs import Armies, Attacker, Defender
from wartable.games.wh40k.odds.kernels import Floats
from wartable.games.wh40k.odds.queries import SituationQuery

MOST_SIDES: Final = 6
WORTH_A_BAR: Final = 0.0005

# What a cell shows: a label, its format, and how to work it out.
Measure = tuple[str, str, Callable[[Outcome, Attacker, Defender], float]]


def _share(found: Outcome) -> float:
    return found.mean_wounds_lost / int(found.target.wounds_lost[-1])


MEASURES: Final[dict[str, Measure]] = {
    "share": ("Share of wounds lost", "{:.0%}", lambda found, a, d: _share(found)),
    "slain": ("Models slain", "{:.1f}", lambda found, a, d: found.mean_slain),
    "wiped": ("Chance to destroy", "{:.0%}", lambda found, a, d: found.wiped),
    "points": ("Points destroyed", "{:.0f}", lambda found, a, d: _share(found) * d.points),
    "return": (
        "Points destroyed for 100 spent",
        "{:.0f}",
        lambda found, a, d: _share(found) * d.points * 100 / max(a.points, 1),
    ),
}


def odds_form(draft: Draft, armies: Armies) -> Form:
    sheet = Sheet(draft)
    view = sheet.select(
        "view", "Compare", (Pick("units", "Units"), Pick("lists", "A whole list against another"))
    )
    return (_units if view == "units" else _lists)(sheet, armies)


def _units(sheet: Sheet, armies: Armies) -> Form:
    with sheet.rows("attackers", "Attackers", "Attacker", MOST_SIDES, default=1) as rows:
        attackers = [inputs.attacker(row, armies, n) for n, row in enumerate(rows, 1)]
    with sheet.rows("targets", "Targets", "Target", MOST_SIDES, default=1) as rows:
        defenders = [inputs.defender(row, armies, n) for n, row in enumerate(rows, 1)]
    sheet.retitle("attackers", [each.name for each in attackers])
    sheet.retitle("targets", [each.name for each in defenders])
    reorder = sheet.toggle("best_order", "Find the best order to fire in", "resolve-attacks")
    query = inputs.situation(sheet)
    if not (attackers and defenders):
        sheet.complain("Add an attacker and a target.")
    try:
        if not sheet.problems:
            charts, stages, notes = _together(attackers, defenders[0], query, reorder)
            compared = (
                _compared(attackers, defenders, query, list(MEASURES))
                if len(attackers + defenders) > 2
                else ()
            )
            return replace(
                sheet.form(lambda: charts),
                grids=(stages, *compared),
                notes=(*notes, *_left_out(attackers, defenders)),
            )
    except InputError as error:
        sheet.complain(str(error))
    return sheet.form(tuple)


def _lists(sheet: Sheet, armies: Armies) -> Form:
    picks = inputs.list_picks(armies)
    own = inputs.list_parties(armies, inputs.choose(sheet, "attacking", "Attacking list", picks))
    other = inputs.list_parties(
        armies, inputs.choose(sheet, "defending", "Defending list", picks, picks[-1].value)
    )
    melee = (
        sheet.select("phase", "Attacks", (Pick("Shooting", "Shooting"), Pick("Melee", "Melee"))) == "Melee"
    )
    measure = sheet.select("measure", "Show", [Pick(key, each[0]) for key, each in MEASURES.items()])
    query = inputs.situation(sheet)
    # Copies of a unit would only repeat a row or a column.
    attackers = [Attacker(p.name, p.points, p, melee) for p in {tuple(p.models): p for p in own}.values()]
    defenders = [Defender(p.name, p.points, p) for p in {tuple(p.models): p for p in other}.values()]
    if not (attackers and defenders):
        sheet.complain("Each list needs a unit.")
    try:
        if not sheet.problems:
            grids = _compared(attackers, defenders, query, [measure])
            return replace(sheet.form(tuple), grids=grids, notes=_left_out(attackers, defenders))
    except InputError as error:
        sheet.complain(str(error))
    return sheet.form(tuple)


def _volley(
    attacker: Attacker, victim: answers.Victim, situation: Situation, query: SituationQuery
) -> list[tuple[str, Pool]]:
    pools = attacker.pools(situation, victim)
    return list(zip(pools, answers.as_chosen(list(pools.values()), query), strict=True))


def _together(
    attackers: list[Attacker], defender: Defender, query: SituationQuery, reorder: bool
) -> tuple[list[Chart], Grid, list[Label]]:
    """Every attacker, one after another, into the first target."""
    situation = queries.situation_of(query)
    victim = defender.victim(situation)
    names = inputs.numbered([each.name for each in attackers])
    units = [
        [
            (f"{unit}: {name}" if len(attackers) > 1 else name, pool)
            for name, pool in _volley(each, victim, situation, query)
        ]
        for unit, each in zip(names, attackers, strict=True)
    ]

    def resolved() -> Outcome:
        return outcome(victim.models, [[pool for _, pool in pools] for pools in units])

    answers.check_size([[pool for _, pool in pools] for pools in units], victim.models, 30 if reorder else 1)
    found, notes = resolved(), []
    if reorder:
        units, before = studies.best_order(victim.models, units), found
        found = resolved()
        gain = f"This order slays {found.mean_slain:.2f} models, and the first slew {before.mean_slain:.2f}."
        notes.append(
            Label(
                gain if studies.merit(found) > studies.merit(before) else "No order does better.",
                "resolve-attacks",
            )
        )
    pools = [each for unit in units for each in unit]
    rows = [
        (f"{pool.count} × {name}" if len(attackers) == 1 else name, astuple(stage))
        for (name, pool), stage in zip(pools, found.stages, strict=True)
    ]
    rows += [("In all", tuple(map(sum, zip(*(values for _, values in rows), strict=True))))] * (len(rows) > 1)
    stages = Grid(
        "Stage by stage",
        "Expected",
        ("Attacks", "Hits", "Wounds", "Unsaved", "Damage", "Wasted"),
        tuple((name, tuple(Cell(value, f"{value:.1f}") for value in values)) for name, values in rows),
    )
    notes += (
        Label(f"Not applied: {name}", "manual-rules") for _, pool in pools for name in pool.profile.manual
    )
    return list(_charts(found, len(victim.models))), stages, notes


def _charts(found: Outcome, models: int) -> Iterator[Chart]:
    chances = [Label(f"Destroyed: {found.wiped:.1%}")]
    if (leader := found.target.character_slain(found.state)) is not None:
        chances.append(Label(f"CHARACTER slain: {leader:.1%}", "precision"))
    if models > 1:
        yield Chart("Models slain", _bars(found.slain), (Label(f"Mean: {found.mean_slain:.2f}"), *chances))
    wasted = Label(f"Damage wasted: {sum(stage.wasted for stage in found.stages):.2f}", "inflict-damage")
    notes = (Label(f"Mean: {found.mean_wounds_lost:.2f}"), wasted, *chances * (models == 1))
    yield Chart("Wounds lost", _bars(found.wounds_lost), notes)


def _bars(chances: Floats) -> tuple[Bar, ...]:
    shown = [n for n, chance in enumerate(chances) if chance >= WORTH_A_BAR]
    return tuple(Bar(str(n), float(chances[n])) for n in range(shown[0], shown[-1] + 1) if chances[n])


def _compared(
    attackers: list[Attacker], defenders: list[Defender], query: SituationQuery, keys: Sequence[str]
) -> tuple[Grid, ...]:
    """Each attacker by itself, against each target."""
    situation = queries.situation_of(query)
    columns = []
    for defender in defenders:
        victim = defender.victim(situation)
        volleys = [[pool for _, pool in _volley(each, victim, situation, query)] for each in attackers]
        for volley in volleys:
            answers.check_size([volley], victim.models, min(len(attackers) * len(defenders), 30))
        unhurt = Outcome.before(victim.models, volleys)
        columns.append([unhurt.after(volley) for volley in volleys])
    grids = []
    for title, style, work_out in (MEASURES[key] for key in keys):
        values = [
            [work_out(column[n], a, d) for column, d in zip(columns, defenders, strict=True)]
            for n, a in enumerate(attackers)
        ]
        top = max(map(max, values)) or 1
        cells = (tuple(Cell(value, style.format(value), value / top) for value in row) for row in values)
        names = (tuple(inputs.numbered([each.name for each in side])) for side in (attackers, defenders))
        rows, headings = names
        grids.append(Grid(title, "Attacker", headings, tuple(zip(rows, cells, strict=True))))
    return tuple(grids)


def _left_out(attackers: list[Attacker], defenders: list[Defender]) -> tuple[Label, ...]:
    parties = (*(each.party for each in attackers), *(each.party for each in defenders))
    recruits = (recruit for party in parties if party for recruit in party.recruits if recruit.manual)
    texts = (
        f"Not applied for {each.name}: {', '.join(rule.name for rule in each.manual)}" for each in recruits
    )
    general = ["Not applied: army rules, detachment rules and stratagems"] * any(parties)
    return tuple(Label(text, "manual-rules") for text in dict.fromkeys((*texts, *general)))
