"""The kinds of study."""

from collections.abc import Callable
from typing import Final

from wartable.lab.plan import Plan
from wartable.lab.report import Kind
from wartable.lab.studies.base import Study
from wartable.lab.studies.better_list import BetterList
from wartable.lab.studies.fair_costs import FairCosts
from wartable.lab.studies.matchup import Matchup
from wartable.lab.studies.round_robin import RoundRobin
from wartable.lab.studies.what_if import WhatIf

_KINDS: Final[dict[Kind, Callable[[Plan], Study]]] = {
    "matchup": Matchup,
    "round-robin": RoundRobin,
    "what-if": WhatIf,
    "better-list": BetterList,
    "fair-costs": FairCosts,
}


def begin(plan: Plan) -> Study:
    """Raises `InputError` for anything wrong with the plan, before any game is played."""
    return _KINDS[plan.kind](plan)


__all__ = ["Study", "begin"]
