"""The odds page's form, for two units as they stand, with the dice that each weapon needs."""

from collections.abc import Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from wartable.engine.companion import STRANGER, choose_attack
from wartable.engine.drafts import Sheet
from wartable.engine.forms import Cell, Draft, Form, Grid, Pick
from wartable.engine.names import fold
from wartable.engine.scene import Label
from wartable.games.wh40k.abilities.facts import TARGET_WEAKENED
from wartable.games.wh40k.attacks.defences import Defence, toughness_of
from wartable.games.wh40k.attacks.numbers import Check, attack_of, gathering_of
from wartable.games.wh40k.companion.choices import plague_of
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.companion.units import is_afflicted
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.factions.death_guard.gift import AFFLICTED
from wartable.games.wh40k.odds import inputs, page
from wartable.games.wh40k.odds.contests import Contest
from wartable.games.wh40k.odds.exact import Pool
from wartable.games.wh40k.odds.sides import Attacker, Defender, Party, all_pools, parties_of, usual_counts
from wartable.games.wh40k.profiles import NO_SAVE, Miniature
from wartable.games.wh40k.state import Model, Unit

_KINDS: Final = {"shooting": "Shooting", "fight": "Melee"}


def form(play: Play, draft: Draft) -> Form:
    def kinds(id: str) -> list[Pick]:
        if id.startswith(STRANGER):
            return [Pick("chosen", "As chosen below")]
        party = as_it_stands(play, play.unit(id))
        able = [kind for kind in _KINDS if all_pools(party, kind == "fight")] or list(_KINDS)
        return [Pick(kind, _KINDS[kind]) for kind in sorted(able, key=lambda kind: kind != play.state.phase)]

    units = {seat: [Pick(unit.id, unit.name) for unit in play.units(seat)] for seat in (0, 1)}
    sheet, attacker_id, target_id, kind = choose_attack(play, draft, units, kinds)
    striker, target = (None if id.startswith(STRANGER) else play.unit(id) for id in (attacker_id, target_id))
    if striker:
        attacker = _attacker(sheet, as_it_stands(play, striker), striker.name, kind == "fight")
    else:
        with sheet.group(f"{STRANGER}-attacker", "The attacker") as fields:
            attacker = inputs.attacker(fields, {}, 1)
    if target:
        defender = Defender(target.name, play.points(target), as_it_stands(play, target))
    else:
        with sheet.group(f"{STRANGER}-target", "The target") as fields:
            defender = inputs.defender(fields, {}, 1)
    _prefill(sheet, play, striker, target)

    def results(contest: Contest, volleys: page.Volleys) -> Form:
        charts, stages, notes = page._together(contest, volleys, reorder=False)
        needed = _dice_needed(volleys[attacker, defender], contest.models[defender])
        means = (Label(f"{chart.title}, {chart.notes[0].text.lower()}", tone="good") for chart in charts)
        needed = replace(needed, notes=(*means, *needed.notes))
        return replace(sheet.form(lambda: charts), grids=(needed, stages), notes=tuple(notes))

    return page._answered(sheet, [attacker], [defender], results)


def as_it_stands(play: Play, unit: Unit) -> Party:
    """A wounded model has only the W that it has left, and comes last, as the odds take it first."""

    def miniature(model: Model) -> Miniature:
        bought = play.miniature(model)
        return replace(bought, characteristics=replace(bought.characteristics, wounds=model.wounds))

    army, living = play.setup.armies[unit.seat], sorted(play.living(unit), key=play.is_hurt)
    recruits = (
        replace(army.recruits[place], models=tuple(miniature(m) for m in living if m.recruit == place))
        for place in dict.fromkeys(model.recruit for model in play.living(unit))
    )
    return replace(parties_of(army)[0], recruits=tuple(recruits))  # for what its army gives it


def _attacker(sheet: Sheet, party: Party, name: str, melee: bool) -> Attacker:
    found = Attacker(name, party.points, party, melee)
    if sheet.toggle("own", "Pick the weapons myself", "select-weapons"):
        usual, every = usual_counts(party, melee), all_pools(party, melee)
        with sheet.group("counts", "How many of each") as counts:
            numbers = {each: counts.whole(each, each, None, usual[each], 0, 100) for each in every}
        found.given = {each: replace(every[each], count=n) for each, n in numbers.items() if n}
    return found


def _prefill(sheet: Sheet, play: Play, striker: Unit | None, target: Unit | None) -> None:
    """Sets the toggles that the tokens answer, unless the player has."""

    def suggest(group: str, values: Draft) -> Draft:
        filled = values | Sheet(sheet.sent.get(group)).sent
        sheet.sent = sheet.sent | {group: filled}
        return filled

    attacking, _ = page._TOGGLES
    suggest("situation", {"charged": bool(striker and striker.has("charged"))})
    if target:
        left, full = play.strength(target)
        suggest(attacking, {fold(TARGET_WEAKENED.label): left < full})
    afflicted = fold(RULES[AFFLICTED].name)
    for group, unit, foe in zip(page._TOGGLES, (striker, target), (target, striker), strict=True):
        is_so = suggest(group, {afflicted: bool(unit and is_afflicted(play, unit))})[afflicted]
        if is_so and foe and (plague := plague_of(play.state.sides[foe.seat])):
            suggest(group, {fold(RULES[plague].name): True})


def _dice_needed(pools: Mapping[str, Pool], models: Sequence[Defence]) -> Grid:
    keywords = frozenset().union(*(model.keywords for model in models))
    first = next((model for model in models if not model.character), models[0])
    rows = []
    for name, pool in pools.items():
        attack = attack_of(pool.profile, pool.situation, keywords)
        dice = gathering_of(pool.profile, pool.situation, keywords, len(models))
        each = [dice.attacks, *(extra for _, extra in dice.extra)]
        plus = sum(part.plus for part in each) + dice.after(dice.attacks.most) - dice.attacks.most
        rolled = [f"{part.count * pool.count}D{part.sides}" for part in each if part.count]
        attacks = "+".join([*rolled, str(plus * pool.count)] if plus else rolled)
        save = attack.save_needs(first)
        cells = (
            Cell(pool.count, attacks),
            _needs(attack.hit) if attack.hit else Cell(1, "auto"),
            _needs(attack.wound(toughness_of(models))),
            Cell(save, f"{save}+" if save < NO_SAVE else "none"),
            Cell(attack.damage.mean, str(attack.damage) + ("*" if attack.damage_changes(first) else "")),
        )
        rows.append((name, cells))
    notes = [Label("↻ has a re-roll", "re-rolls"), Label("* is then modified", "modifiers")]
    used = [note for note in notes if any(note.text[0] in cell.text for _, cells in rows for cell in cells)]
    if first.feel_no_pain < NO_SAVE:
        used.append(Label(f"Feel No Pain {first.feel_no_pain}+", "feel-no-pain"))
    return Grid("Dice needed", "Weapon", ("Dice", "Hit", "Wound", "Save", "D"), tuple(rows), tuple(used))


def _needs(check: Check) -> Cell:
    return Cell(check.needs, f"{check.needs}+" + ("" if check.reroll == "none" else "↻"))
