"""A match behind PettingZoo's agent-environment cycle."""

from collections.abc import Callable
from numbers import Integral
from random import Random
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from wartable.engine.decisions import Answer, Decision
from wartable.engine.errors import IllegalAnswer, InputError, Refusal
from wartable.engine.match import Match
from wartable.engine.schema import check_seed
from wartable.rl.observing import LARGEST, Observer, destination

AGENTS: Final = ("player_0", "player_1")
MOST_ROWS: Final = 4096

Observation = dict[str, Any]


class Environment(AECEnv[str, Observation, Any]):
    """Make one with `wartable.env`. Action n gives item n of `candidates`."""

    def __init__(
        self, start: Callable[[int], Match], max_units: int, max_candidates: int, render_mode: str | None
    ) -> None:
        """`start` makes a match from a seed."""
        for name, rows in (("max_units", max_units), ("max_candidates", max_candidates)):
            if not isinstance(rows, Integral) or not 1 <= int(rows) <= MOST_ROWS:
                raise InputError(f"{name} must be a whole number from 1 to {MOST_ROWS:,}.")
        if render_mode not in (None, "ansi"):
            raise InputError('render_mode must be None or "ansi".')
        self._start, self._seeds, self._max_candidates = start, Random(), max_candidates
        self.match = start(0)  # so that a bad army is refused here, and not at the first reset
        self.candidates: list[Answer] = []
        self.rules = tuple(rule.id for rule in self.match.game.rules)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"wartable_{self.match.game.id}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents, self.agents = list(AGENTS), []
        self._observer = Observer(self.rules, max_units, max_candidates)
        self.action_spaces = {agent: spaces.Discrete(max_candidates) for agent in AGENTS}
        self.observation_spaces = {agent: self._observation_space() for agent in AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the game that `new_match` would, and settles those of later resets without one."""
        if seed is not None:
            self._seeds = Random(check_seed(seed))
        self.match = self._start(self._seeds.getrandbits(64) if seed is None else seed)
        self._observer.forget()
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self._ask()

    def observe(self, agent: str) -> Observation:
        seat, decision = AGENTS.index(agent), self.match.decision
        # The other seat's options could give away its secrets.
        own = decision if decision and decision.seat == seat else None
        candidates = self.candidates if own else []
        mask = np.zeros(self._max_candidates, np.int8)
        mask[: len(candidates)] = 1
        seen = self._observer.observe(self.match.scene(seat), seat, own, candidates)
        return {"observation": seen, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise InputError("There is no game in play: call reset().")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = np.asarray(action)  # it may be a numpy or torch scalar
        if number.shape or number.dtype.kind not in "iu" or not 0 <= number < len(self.candidates):
            reason = (
                f"The action must be a whole number from 0 to {len(self.candidates) - 1}, not {action!r}."
            )
            raise IllegalAnswer(Refusal(self.match.run.question.ask.rule, reason))
        self.match.apply(self.candidates[int(number)])
        self._ask()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        if not (decision := self.match.decision):
            assert self.match.outcome
            return self.match.outcome.text
        options = {option.id: option for option in decision.options}
        lines = [f"{AGENTS[decision.seat]}: {decision.prompt}"]
        for number, answer in enumerate(self.candidates):
            option, place = options[answer.option], destination(answer)
            where = f" to ({place[0]:.1f}, {place[1]:.1f})" if place else ""
            lines.append(f"{number:4}  {option.label}{where}  [{option.id}]")
        return "\n".join(lines)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _ask(self) -> None:
        self.infos = {agent: {} for agent in AGENTS}
        if not (decision := self.match.decision):
            self._end()
            return
        found = self.match.view().candidates()
        # They come with `quick`'s answer first. Left so, a policy would learn only to take action 0.
        self.candidates = _in_order(decision, found[: self._max_candidates])
        self.agent_selection = AGENTS[decision.seat]
        left_out = len(found) - len(self.candidates)
        self.infos[self.agent_selection] = {"quick": self.candidates.index(found[0]), "left_out": left_out}

    def _end(self) -> None:
        self.candidates, self.terminations = [], dict.fromkeys(AGENTS, True)
        if (winner := self.match.winner) is not None:
            self.rewards = {AGENTS[winner]: 1.0, AGENTS[1 - winner]: -1.0}
        self._accumulate_rewards()

    def _observation_space(self) -> spaces.Space[Any]:
        shapes = self._observer.shapes.items()
        seen = spaces.Dict({name: spaces.Box(-LARGEST, LARGEST, shape) for name, shape in shapes})
        mask = spaces.Box(0, 1, (self._max_candidates,), np.int8)
        return spaces.Dict({"observation": seen, "action_mask": mask})


def _in_order(decision: Decision, answers: list[Answer]) -> list[Answer]:
    """By option, and then by place."""
    numbers = {option.id: number for number, option in enumerate(decision.options)}
    return sorted(answers, key=lambda answer: (numbers[answer.option], destination(answer) or ()))
