"""A way of playing. This is the usual battle: the lesson and Boarding Actions each replace parts of it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from wartable.engine.decisions import Suggestion
from wartable.engine.question import Question
from wartable.engine.scene import Item
from wartable.games.wh40k import objectives, rounds
from wartable.games.wh40k.abilities.declaring import Declaration
from wartable.games.wh40k.attacks.sequence import Blind, Shot
from wartable.games.wh40k.catalogue.layouts import TABLE
from wartable.games.wh40k.core_stratagems import CORE
from wartable.games.wh40k.display import scene
from wartable.games.wh40k.ground.space import Space, space_of
from wartable.games.wh40k.ground.survey import Survey
from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.missions import scoring
from wartable.games.wh40k.moves import Manoeuvre
from wartable.games.wh40k.phases import closing
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Unit
from wartable.games.wh40k.tactics import advice


class Variant:
    stages: Mapping[str, rounds.Stage] = rounds.STAGES  # in the order of play
    core: tuple[Declaration, ...] = CORE  # what every army has
    survey: type[Survey] = Survey  # how distance and sight are measured
    passes_friends = True  # a model may move through those of its own side
    game_cap = scoring.GAME_CAP
    round_cap = scoring.ROUND_CAP

    def adapt(self, declarations: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
        """The rules that an army may bring, as they are played here."""
        return declarations

    def table_size(self, play: Play) -> tuple[float, float]:
        """Before there is a layout: the client sizes its table from the first scene."""
        return TABLE

    def space(self, play: Play) -> Space:
        layout, solid = play.layout, play.setup.terms.twist != "nowhere-to-hide"
        # A loaded match has its own copy of the layout, which is slow to compare with a cached one.
        return play.recalled("space", layout, lambda: space_of(layout, solid))

    def may_close_with(self, play: Play, unit: Unit, enemy: Unit) -> bool:
        """Whether a charge, a pile-in or a consolidation may engage it."""
        return True

    def other_consolidations(self, play: Play, unit: Unit, onsets: list[Manoeuvre]) -> Iterable[Manoeuvre]:
        """Besides `onsets`, which are those into the enemy."""
        return () if onsets else closing.onto_objectives(play, unit)

    def blind_spots(self, play: Play, unit: Unit, shots: Sequence[Shot]) -> Mapping[Shot, Blind]:
        """For those of a unit's attacks that cannot reach all of their target."""
        return {}

    def may_regain_models(self, play: Play, unit: Unit) -> bool:
        return True

    def holder(self, play: Play, site: Site) -> int | None:
        """Who controls an objective, as a phase or a turn ends."""
        return objectives.next_holder(play, site)

    def scenery(self, play: Play) -> Iterable[Item]:
        """What is drawn of the battlefield, once there is one."""
        return scene.battlefield(play)

    def suggest(self, play: Play, question: Question, random: Random) -> Suggestion:
        return advice.suggest(play, question)
