"""What a change would be worth to a side, in VP. The missions' own clauses say, so none is restated."""

from collections.abc import Iterator
from itertools import product
from typing import Final, NamedTuple

from msgspec.structs import astuple, replace

from wartable.games.wh40k.ground.terrain import Site
from wartable.games.wh40k.missions.clauses import Clause, When, due, total
from wartable.games.wh40k.missions.positions import is_at
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.scoring import ROUND_CAP, missions_of, room
from wartable.games.wh40k.missions.tasks import TASKS, if_done
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import ROUNDS, State, Unit
from wartable.table import distance

POINTS_PER_VP: Final = 12
LATER: Final = 0.6  # the share of VP in later rounds that is counted on
SWEEP_WORTH: Final = 1.0  # a Sensor Sweep brings the last marker nearer


def _missions(now: Reckoning) -> Iterator[tuple[tuple[Clause, ...], int]]:
    """The clauses of each of the side's missions, and the VP that it can still give."""
    for rule, clauses in missions_of(now.play.state.sides[now.seat]).items():
        yield clauses, room(now.play, now.seat, rule, this_round=False)


def _is_next(when: When, state: State) -> bool:
    """Whether it is the next to score for a move made in this round."""
    round = max(1, state.round)
    if when.at == "command":
        round = min(round + 1, ROUNDS)
    return when.at != "battle" and when.first <= round <= when.last


def _rounds_left(state: State) -> int:
    return ROUNDS - max(1, state.round)


class _Stake(NamedTuple):
    """Clauses that score together, the share of their VP that falls to one round, and their cap."""

    clauses: list[Clause]
    share: float
    limit: int

    def gain(self, before: Reckoning, after: Reckoning) -> float:
        return self.share * min(self.limit, total(self.clauses, after) - total(self.clauses, before))


def _stakes(now: Reckoning) -> Iterator[_Stake]:
    """VP at the end of the battle are spread over the rounds that are left."""
    state = now.play.state
    for clauses, limit in _missions(now):
        if coming := [clause for clause in clauses if _is_next(clause.when, state)]:
            yield _Stake(coming, 1, limit)
        if final := [clause for clause in clauses if clause.when.at == "battle"]:
            yield _Stake(final, 1 / (1 + _rounds_left(state)), limit)


def _stakes_this_turn(now: Reckoning) -> Iterator[_Stake]:
    return (_Stake(due(clauses, now, "turn"), 1, limit) for clauses, limit in _missions(now))


class Income(NamedTuple):
    """The VP that a side would score if the table stayed as it is, and what its primary can still give."""

    this_turn: int
    next_turn: int
    at_the_end: int
    room: int


def income(now: Reckoning) -> Income:
    state = now.play.state
    primary = state.sides[now.seat].primary
    clauses = missions_of(state.sides[now.seat]).get(primary, ())
    left = room(now.play, now.seat, primary, this_round=False)
    lasting = replace(now, losses=(), deeds=())
    return Income(
        sum(min(limit, total(due(each, now, "turn"), now)) for each, limit in _missions(now)),
        min(left, ROUND_CAP, total([each for each in clauses if _is_next(each.when, state)], lasting)),
        min(left, total([each for each in clauses if each.when.at == "battle"], now)),
        left,
    )


def _outlooks(now: Reckoning) -> list[Reckoning]:
    """The objectives as they are, with each side holding only its home, and shared out by distance."""
    sites, heart = now.play.layout.sites, now.regions.hearts[now.half]
    seats = {now.half: now.seat, now.enemy_half: now.enemy}
    homes = {site.id: None if site.home is None else seats[site.home] for site in sites}
    nearest = sorted(sites, key=lambda site: distance(site.at, heart))
    shared = {site.id: now.seat if n < len(sites) // 2 else now.enemy for n, site in enumerate(nearest)}
    return [now, replace(now, holders=homes), replace(now, holders=shared)]


def _holding_worths(now: Reckoning) -> dict[str, float]:
    """They are slow to work out, and few steps change them."""
    play, sites = now.play, list(now.holders)
    none, every = now.if_held(sites, None), now.if_held(sites, now.seat)
    stakes = [stake for stake in _stakes(now) if stake.gain(none, every)]
    counts = [[c.condition.times(each) for c in stake.clauses] for stake in stakes for each in (none, every)]
    # Then all that lets a condition tell one objective from another.
    objectives = [astuple(objective) for objective in play.state.objectives]
    guarded = [is_at(play, play.unit(token.on), token.note) for token in now.tokens if token.note]
    basis = (stakes, counts, play.layout, now.half, objectives, now.tokens, guarded)
    return play.recalled(("holding worths", now.seat), basis, lambda: _mean_gains(now, stakes))


def _mean_gains(now: Reckoning, stakes: list[_Stake]) -> dict[str, float]:
    """A mean over a few outlooks, or two objectives that meet one clause would each seem worthless."""
    outlooks, worths = _outlooks(now), dict.fromkeys(now.holders, 0.0)
    for site, outlook in product(now.holders, outlooks):
        if outlook.holders[site] == now.seat:
            before, after = outlook.if_held([site], None), outlook
        else:
            before, after = outlook, outlook.if_held([site], now.seat)
        worths[site] += sum([stake.gain(before, after) for stake in stakes])
    return {site: worth / len(outlooks) for site, worth in worths.items()}


def holding_worth(play: Play, seat: int, site: Site) -> float:
    """The VP a round that controlling an objective is worth."""
    return play.cached(("holding worth", seat), lambda: _holding_worths(Reckoning.of(play, seat)))[site.id]


def bounty(play: Play, seat: int, target: Unit) -> float:
    """The VP for destroying an enemy unit this turn."""

    def work_out() -> float:
        now, stakes = play.cached(("bounties", seat), _bounties, play, seat)
        if not stakes:
            return 0
        after = now.if_destroyed(target)
        return sum(stake.gain(now, after) for stake in stakes)

    return play.cached(("bounty", seat, target.id), work_out)


def _bounties(play: Play, seat: int) -> tuple[Reckoning, list[_Stake]]:
    """How it stands, and the stakes that would pay for the loss of every enemy unit."""
    now = Reckoning.of(play, seat)
    wiped_out = now.if_destroyed(*play.units(1 - seat))
    return now, [stake for stake in _stakes_this_turn(now) if stake.gain(now, wiped_out)]


def task_worth(now: Reckoning, rule: str, unit: Unit, place: str) -> float:
    """The VP for completing an action, with a share of what its marker goes on to score."""
    if place in now.holders:
        now = now.if_held([place], now.seat)
    after = if_done(now, rule, unit, place)
    worth = float(sum(stake.gain(now, after) for stake in _stakes_this_turn(now)))
    if TASKS[rule].marks:
        rounds = _rounds_left(now.play.state)
        marked = replace(after, deeds=now.deeds)
        lasting = sum(stake.gain(now, marked) for stake in _stakes(now))
        worth += LATER * lasting * max(1, rounds)
    if rule == "sensor-sweep":
        worth += SWEEP_WORTH
    return worth
