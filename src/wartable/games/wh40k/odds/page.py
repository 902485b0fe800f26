"""The odds page: its two views, and their charts and tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from msgspec.structs import astuple, replace

from wartable.engine.drafts import Sheet
from wartable.engine.errors import InputError
from wartable.engine.forms import Bar, Cell, Chart, Draft, Form, Grid, Pick
from wartable.engine.scene import Label
from wartable.games.wh40k.odds import answers, inputs, studies
from wartable.games.wh40k.odds.contests import Contest
from wartable.games.wh40k.odds.exact import Outcome, Pool, outcome
from wartable.games.wh40k.odds.inputs import Armies
from wartable.games.wh40k.odds.kernels import Floats
from wartable.games.wh40k.odds.sides import Attacker, Defender, Party

MOST_SIDES: Final = 6
WORTH_A_BAR: Final = 0.0005

# Each side's toggles: their key in the draft, and their heading.
_TOGGLES: Final = {"attacker_rules": "Rules on the attacker", "target_rules": "Rules on the target"}

Volleys = dict[tuple[Attacker, Defender], dict[str, Pool]]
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
    view = sheet.select("view", "Compare", (Pick("units", "Units"), Pick("lists", "Whole lists")))
    return (_units if view == "units" else _lists)(sheet, armies)


def _units(sheet: Sheet, armies: Armies) -> Form:
    with sheet.rows("attackers", "Attackers", "Attacker", MOST_SIDES, default=1) as rows:
        attackers = [inputs.attacker(row, armies, n) for n, row in enumerate(rows, 1)]
    with sheet.rows("targets", "Targets", "Target", MOST_SIDES, default=1) as rows:
        defenders = [inputs.defender(row, armies, n) for n, row in enumerate(rows, 1)]
    sheet.retitle("attackers", [each.name for each in attackers])
    sheet.retitle("targets", [each.name for each in defenders])
    reorder = sheet.toggle("best_order", "Find the best order to fire in", "resolve-attacks")
    if not (attackers and defenders):
        sheet.complain("Add an attacker and a target.")

    def results(contest: Contest, volleys: Volleys) -> Form:
        charts, stages, notes = _together(contest, volleys, reorder)
        compared = _compared(contest, volleys, list(MEASURES)) if len(volleys) > 1 else ()
        return replace(sheet.form(lambda: charts), grids=(stages, *compared), notes=tuple(notes))

    return _answered(sheet, attackers, defenders, results)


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
    attackers = [Attacker(p.name, p.points, p, melee) for p in _distinct(own)]
    defenders = [Defender(p.name, p.points, p) for p in _distinct(other)]
    if not (attackers and defenders):
        sheet.complain("Each list needs a unit.")

    def results(contest: Contest, volleys: Volleys) -> Form:
        return replace(sheet.form(tuple), grids=_compared(contest, volleys, [measure]))

    return _answered(sheet, attackers, defenders, results)


def _distinct(parties: list[Party]) -> Iterable[Party]:
    """Copies of a unit would only repeat a row or a column."""
    return {tuple((each.models, each.rules) for each in party.recruits): party for party in parties}.values()


def _answered(
    sheet: Sheet,
    attackers: list[Attacker],
    defenders: list[Defender],
    results: Callable[[Contest, Volleys], Form],
) -> Form:
    """Adds the situation and the toggles, and names the rules beside the results."""
    query = inputs.situation(sheet)
    if sheet.problems:
        sheet.draft |= {key: sheet.sent[key] for key in _TOGGLES if key in sheet.sent}
        return sheet.form(tuple)
    try:
        contest = Contest(attackers, defenders, query, [_switched_on(sheet, key) for key in _TOGGLES])
        volleys = {(a, d): contest.pools(a, d) for a in attackers for d in defenders}
        _toggles(sheet, contest)
        form = results(contest, volleys)
    except InputError as error:
        sheet.complain(str(error))
        return sheet.form(tuple)
    applied = (Label(f"Applied: {name}", rule, tone="good") for rule, name in contest.applied().items())
    left_out = (
        Label(f"Not applied for {owner}: {', '.join(names)}", rule, tone="warn")
        for rule, found in ((None, contest.uncounted()), ("manual-rules", contest.manual()))
        for owner, names in found.items()
    )
    return replace(
        form,
        notes=(*form.notes, *_hazards(contest, volleys), *applied, *left_out),
        own_rules=contest.own_rules(),
    )


def _switched_on(sheet: Sheet, key: str) -> list[str]:
    return [name for name, value in Sheet(sheet.sent.get(key)).sent.items() if value is True]


def _toggles(sheet: Sheet, contest: Contest) -> None:
    """They go before the situation's two groups."""
    situation = [sheet.fields.pop(-2), sheet.fields.pop()]
    for (key, label), offered in zip(_TOGGLES.items(), contest.switches.offered, strict=True):
        if offered:
            with sheet.group(key, label) as group:
                # Turning one on may show another, and must not move the rest.
                for name, switch in sorted(offered.items(), key=lambda each: (each[1].cost is None, each[0])):
                    cost = "" if switch.cost is None else f" ({switch.cost} CP)"
                    group.toggle(name, switch.name + cost, switch.rule)
    sheet.fields += situation


def _hazards(contest: Contest, volleys: Volleys) -> Iterator[Label]:
    """Each attacker's, against the first target that it would risk them on."""
    harms = []
    for each in contest.attackers:
        risks = (contest.hazard(each, volleys[each, defender].values()) for defender in contest.defenders)
        if wounds := next(filter(None, risks), 0):
            harms.append(f"{wounds:.2f} on {each.name}")
    if harms:
        yield Label(f"Mean mortal wounds from HAZARDOUS: {', '.join(harms)}", "hazardous")


def _together(contest: Contest, volleys: Volleys, reorder: bool) -> tuple[list[Chart], Grid, list[Label]]:
    """Every attacker, one after another, into the first target."""
    attackers, defender = contest.attackers, contest.defenders[0]
    models = contest.models[defender]
    names = inputs.numbered([each.name for each in attackers])
    units = [
        [
            (f"{unit}: {name}" if len(attackers) > 1 else name, pool)
            for name, pool in volleys[each, defender].items()
        ]
        for unit, each in zip(names, attackers, strict=True)
    ]

    def resolved() -> Outcome:
        return outcome(models, [[pool for _, pool in pools] for pools in units])

    answers.check_size([[pool for _, pool in pools] for pools in units], models, 30 if reorder else 1)
    found, notes = resolved(), []
    if reorder:
        units, before = studies.best_order(models, units), found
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
    if len(rows) > 1:
        rows.append(("In all", tuple(map(sum, zip(*(values for _, values in rows), strict=True)))))
    stages = Grid(
        "Stage by stage",
        "Expected",
        ("Attacks", "Hits", "Wounds", "Unsaved", "Damage", "Wasted"),
        tuple((name, tuple(Cell(value, f"{value:.1f}") for value in values)) for name, values in rows),
    )
    return list(_charts(found, len(models))), stages, notes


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


def _compared(contest: Contest, volleys: Volleys, keys: Sequence[str]) -> tuple[Grid, ...]:
    """Each attacker by itself, against each target."""
    attackers, defenders = contest.attackers, contest.defenders
    columns = []
    for defender, models in contest.models.items():
        column = [list(volleys[each, defender].values()) for each in attackers]
        for volley in column:
            answers.check_size([volley], models, min(len(volleys), 30))
        unhurt = Outcome.before(models, column)
        columns.append([unhurt.after(volley) for volley in column])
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
