"""What Boarding Actions replaces of the usual battle."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from wartable.engine.decisions import Suggestion
from wartable.engine.question import Question
from wartable.engine.scene import Item
from wartable.games.wh40k import rounds, sight
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.declaring import Declaration, Shown
from wartable.games.wh40k.abilities.holding import any_has
from wartable.games.wh40k.attacks.sequence import Blind, Shot
from wartable.games.wh40k.boarding import entering, firing, hatchways, leaders, manoeuvres, markers
from wartable.games.wh40k.boarding.boards import board_layout
from wartable.games.wh40k.boarding.enhancements import ENHANCEMENTS
from wartable.games.wh40k.boarding.scenery import scenery
from wartable.games.wh40k.boarding.ship import Ship, ShipSurvey, ship
from wartable.games.wh40k.boarding.stratagems import STRATAGEMS
from wartable.games.wh40k.boarding.tactics.advice import suggest
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.missions.choosing import choose_roles
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.phases import closing
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.variant import Variant


def _stages() -> dict[str, rounds.Stage]:
    stages = {
        key: stage
        for key, stage in rounds.STAGES.items()
        if key not in ("secondaries", "redeployment", "scouts")
    }
    stages |= {
        "dispositions": entering.lay_board,
        "battlefield": choose_roles,
        "formations": entering.declare_formations,
        "deployment": entering.deploy_step,
        "round-end": entering.end_round,
    }
    after_moving: dict[str, rounds.Stage] = {
        "movement-hatchways": hatchways.hatchway_step,
        "movement-reinforcements": entering.begin_reinforcements,
        "movement-arrivals": entering.arrival_step,
    }
    stages = rounds.inserted(stages, "movement", after_moving)
    stages = rounds.inserted(stages, "shooting-start", {"shooting-manoeuvres": manoeuvres.manoeuvre_step})
    return rounds.inserted(stages, "fight-end", {"contest": markers.contest})


class Boarding(Variant):
    stages = _stages()
    core = (*STRATAGEMS, *manoeuvres.TACTICAL_MANOEUVRES)
    survey = ShipSurvey
    passes_friends = False
    game_cap = round_cap = 90

    def adapt(self, declarations: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
        # A ring on the table would pass through walls, which a range does not.
        ringless = (replace(each, reach=None) if isinstance(each, Shown) else each for each in declarations)
        return (*ringless, *leaders.on_loan(declarations), *ENHANCEMENTS)

    def table_size(self, play: Play) -> tuple[float, float]:
        return board_layout(play.setup.terms.board).size

    def space(self, play: Play) -> Ship:
        return ship(play)

    def may_close_with(self, play: Play, unit: Unit, enemy: Unit) -> bool:
        return enemy in play.survey.foes(unit) or sight.sees(play, unit, enemy)

    def other_consolidations(self, play: Play, unit: Unit, onsets: list[Manoeuvre]) -> Iterable[Manoeuvre]:
        is_free = not play.survey.foes(unit) and not any(each.usual for each in onsets)
        return [closing.anywhere(play, unit)] if is_free and any_has(play, unit, permits.ROAM) else []

    def blind_spots(self, play: Play, unit: Unit, shots: Sequence[Shot]) -> Mapping[Shot, Blind]:
        return firing.blind_spots(play, unit, shots)

    def may_regain_models(self, play: Play, unit: Unit) -> bool:
        return unit.last_return < play.state.round

    def holder(self, play: Play, site: Site) -> int | None:
        return markers.holder(play, site)

    def scenery(self, play: Play) -> Iterable[Item]:
        return scenery(play)

    def suggest(self, play: Play, question: Question, random: Random) -> Suggestion:
        return suggest(play, question)
