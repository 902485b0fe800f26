"""The odds page's form, for two units as they stand."""

from msgspec import structs

from wartable.engine.companion import STRANGER, choose_attack
from wartable.engine.declarations import in_use
from wartable.engine.drafts import Sheet
from wartable.engine.forms import Draft, Form, Pick
from wartable.games.damocles import vocabulary as v
from wartable.games.damocles.companion.state import Play
from wartable.games.damocles.companion.units import fighter
from wartable.games.damocles.odds import page
from wartable.games.damocles.odds.charts import melee_charts, shot_charts
from wartable.games.damocles.odds.profiles import read_weapons, samples
from wartable.games.damocles.odds.sides import Side
from wartable.games.damocles.odds.terrain import read_field, read_terrain
from wartable.games.damocles.odds.units import MOST_LARGE_SQUAD, MOST_WOUNDS, read_unit
from wartable.games.damocles.state import LOST, Unit
from wartable.games.damocles.units import formations


def form(play: Play, draft: Draft) -> Form:
    def kinds(id: str) -> list[Pick]:
        shoots = id.startswith(STRANGER) or any(w.range for w in play.profile(play.unit(id)).weapons)
        return [kind for kind in page._KINDS if shoots or kind.value == "melee"]

    units = {seat: [Pick(u.id, u.name) for u in play.army(seat) if u.where not in LOST] for seat in (0, 1)}
    sheet, attacker_id, target_id, kind = choose_attack(play, draft, units, kinds)
    shooting = kind == "shot"

    def read(id: str, role: str, attacks: bool) -> Side:
        if id.startswith(STRANGER):
            with sheet.group(f"{STRANGER}-{role}", f"The {role}") as fields:
                return read_unit(fields, f"The {role}", next(iter(samples())), shooting, attacks)
        with sheet.group(f"{role}-state", play.unit(id).name) as fields:
            return _as_it_stands(fields, play, play.unit(id), shooting, attacks)

    attacker, defender = read(attacker_id, "attacker", True), read(target_id, "defender", not shooting)
    with sheet.group("situation", "Situation") as fields:
        spent = {
            f"{role}_exhausted": play.unit(id).exhausted
            for role, id in (("attacker", attacker_id), ("defender", target_id))
            if not id.startswith(STRANGER)
        }
        fields.sent = {"night": play.state.round <= play.state.night_until, **spent, **fields.sent}
        attacker, defender = (page._read_shot if shooting else page._read_melee)(fields, attacker, defender)
        attacker, defender = read_field(fields, attacker, defender)
    return sheet.form(lambda: (shot_charts if shooting else melee_charts)(play.book, attacker, defender))


def _as_it_stands(sheet: Sheet, play: Play, unit: Unit, shooting: bool, attacks: bool) -> Side:
    own = fighter(play, unit)
    profile = own.profile
    if unit.wounds > (limit := MOST_LARGE_SQUAD if profile.is_large and profile.is_group else MOST_WOUNDS):
        sheet.complain(f"{unit} has {unit.wounds} W, and the odds go up to {limit} W for it.", "wounds")
    weapons = read_weapons(sheet, profile, typed=False, shooting=shooting) if attacks else ()
    terrain, facts = read_terrain(sheet, profile)
    moved = attacks and sheet.toggle("moved", "It has moved this round", "move")
    facts.append(v.MOVED if moved else v.STILL)
    if "triangle" in formations(profile, unit.groups) and sheet.toggle("triangle", "Triangle", "triangle"):
        facts.append(v.TRIANGLE)
    for rule in (play.special[id] for id in profile.rules):
        if rule.is_skill and sheet.toggle(rule.id, f"{rule.name} in use", rule.id):
            facts.append(in_use(rule.id))
    # The situation says whether it is night.
    standing = structs.replace(own, facts=(own.facts - {v.NIGHT}).union(facts))
    return Side(standing, weapons, terrain=terrain)
