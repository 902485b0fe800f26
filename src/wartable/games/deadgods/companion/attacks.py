"""The odds page's form, for two models as they stand."""

from msgspec import structs

from wartable.engine.companion import STRANGER, choose_attack
from wartable.engine.forms import Draft, Form, Pick
from wartable.games.deadgods import odds_form as page
from wartable.games.deadgods.checks import Fighter, defence_check
from wartable.games.deadgods.companion.state import Play
from wartable.games.deadgods.situation import fighter


def form(play: Play, draft: Draft) -> Form:
    models = {seat: [Pick(model.id, model.name) for model in play.on_table(seat)] for seat in (0, 1)}
    sheet, attacker_id, target_id, kind = choose_attack(play, draft, models, lambda _: page._KINDS)

    def read(id: str, title: str, stat: str, rule: str, special: tuple[str, ...]) -> Fighter:
        if not id.startswith(STRANGER):
            return fighter(play, play.model(id))
        with sheet.group(f"{STRANGER}-{title}", title) as fields:
            found = page._read_model(fields, "peasant", stat, rule, special)
            carrying = stat == "defence" and fields.toggle("carrying", "It carries a relic", "holy-shield")
        return structs.replace(found, carrying=carrying)

    stat, rule = ("battle", "melee") if kind == "melee" else ("fire", "shooting")
    attacker = read(attacker_id, "Attacker", stat, rule, page._ATTACKING)
    target = read(target_id, "Target", "defence", "defence", page._DEFENDING)
    with sheet.group("situation", "Situation") as fields:
        if kind == "melee":
            attack = page._read_melee(fields, attacker, target)
        else:
            attack = page._read_shot(fields, attacker, target, kind == "full-fire")
    return sheet.form(lambda: page._charts(attack, defence_check(target)))
