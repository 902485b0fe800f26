"""What `search` weighs and measures in Damocles Wars."""

from collections.abc import Iterator
from math import log, tanh
from typing import Final

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.foresight import Foresight, Horizon, Measures, this_step
from wartable.engine.question import Question
from wartable.games.damocles.combat.melee import Strike
from wartable.games.damocles.combat.shooting import Shot
from wartable.games.damocles.ground import in_rear, within
from wartable.games.damocles.movement.charges import Reply
from wartable.games.damocles.play import Play
from wartable.games.damocles.rounds import ORDER
from wartable.games.damocles.state import LOST, SETUP_PHASES, Phase
from wartable.games.damocles.tactics.fighting import blow_value
from wartable.games.damocles.tactics.judge import Judge, apart
from wartable.games.damocles.tactics.moving import Mover
from wartable.games.damocles.tactics.troops import NO_FACTS, Troop, clash
from wartable.games.damocles.terms import DEFENDER
from wartable.games.damocles.victory.objectives import holds, victory_points
from wartable.games.damocles.victory.panic import WARRIOR_KING, general_of
from wartable.table import distance

_REPLIES: Final = {
    "run": "It gets away from a melee.",
    "counter": "It strikes harder when it charges.",
    PASS: "It keeps its place.",
}


class DamoclesForesight(Foresight[Play]):
    package = "wartable.games.damocles"
    simulations = 32

    def alternatives(self, play: Play, question: Question) -> Iterator[Suggestion]:
        ask, offers = question.ask, question.offers.values()
        if ask.setup or not ask.piece:
            return
        judge = Judge(play, ask.seat)
        if ask.rule in ("move", "attack-manoeuvre"):
            plans = Mover(judge, play.unit(ask.piece), question).choices()
            yield from (Suggestion(plan.answer, plan.reason) for plan in plans)
        elif any(isinstance(offer, Reply) for offer in offers):
            yield from (Suggestion(Answer(id), why) for id, why in _REPLIES.items() if id in question.offers)
        elif ask.rule == "duel":
            yield Suggestion(Answer("duel"), "A duel may decide the melee.")
            yield Suggestion(Answer(PASS), "It is safer among its squad.")
        else:
            blows = [offer for offer in offers if isinstance(offer, Shot | Strike)]
            for offer in sorted(blows, key=lambda offer: -blow_value(judge, offer.blow))[:4]:
                wounds = offer.blow.attack(play).mean_wounds()
                reason = f"{offer.blow.weapon.name} deals {offer.blow.target} about {wounds:.1f} wounds."
                yield Suggestion(Answer(offer.id), reason)

    def horizon(self, play: Play, question: Question) -> Horizon:
        """A move shows its worth as the round plays out. A blow's would drown in other dice."""
        if any(isinstance(offer, Shot | Strike) for offer in question.offers.values()):
            return this_step
        now = play.state.round
        return lambda state, steps: state.round > now

    def measures(self, play: Play) -> tuple[Measures, Measures] | None:
        if play.state.phase in SETUP_PHASES:
            return None
        judge, vp = Judge(play, 0), victory_points(play)
        return _side(judge, 0, vp), _side(judge, 1, vp)

    def round(self, play: Play) -> int:
        return max(play.state.round, 0)


def _is_to_come(now: Phase, phase: Phase) -> bool:
    return ORDER.index(now) <= ORDER.index(phase)


def _side(judge: Judge, seat: int, vp: tuple[int, int]) -> Measures:
    play, state = judge.play, judge.play.state
    own, enemies = (judge.enemies, judge.friends) if seat else (judge.friends, judge.enemies)
    army = [unit for unit in play.army(seat) if unit.where not in LOST]
    left = sum(unit.points * (0.4 + 0.6 * unit.wounds / play.most_wounds(unit)) for unit in army)
    scale = 1 / (1 + sum(_worth(troop) for troop in own + enemies))
    lead, late = vp[seat] - vp[1 - seat], min(state.round / max(play.terms.panic_from, 1), 1.3)
    return {
        "round": min(state.round, 14),
        "strength": log(20 + left),
        "points lost": 1 - sum(unit.points for unit in army) / (1 + sum(u.points for u in play.army(seat))),
        "on the table": sum(map(_worth, own)) * scale,
        "bases": log(1 + len(own)),
        "lead": tanh(lead / 6),
        "late lead": tanh(lead / 4) * late**2,
        "counted lead": tanh((state.vp[seat] - state.vp[1 - seat]) / 3),
        "steadied": state.steadied[seat],
        "initiative": state.first == seat,
        **_fighting(play, own, enemies, scale),
        **_general(judge, seat, enemies, lead),
        **_scenario(judge, seat, own),
    }


def _worth(troop: Troop) -> float:
    return troop.worth / troop.bounty


def _fighting(play: Play, own: list[Troop], enemies: list[Troop], scale: float) -> Measures:
    phase, by_id = play.state.phase, {enemy.unit.id: enemy for enemy in enemies}
    melee = blows = shots = charges = openings = flanks = far = idle = 0.0
    for troop in own:
        unit, kit = troop.unit, troop.kit
        if foes := [by_id[foe.id] for foe in troop.foes if foe.id in by_id]:
            charged = bool(unit.charged) and _is_to_come(phase, "melee")
            rears = [in_rear(play, foe.unit, troop.at) for foe in foes]
            melee += max(clash(troop, f, charges=charged, rear=r) for f, r in zip(foes, rears, strict=True))
            flanks += sum(_worth(foe) for foe, rear in zip(foes, rears, strict=True) if rear)
            if _is_to_come(phase, "melee") and not unit.fought:
                blows += max(foe.toll(kit.blows(foe.kit, foe.shelter)) for foe in foes)
            continue
        gaps = sorted((apart(troop, enemy), n) for n, enemy in enumerate(enemies))[:3]
        near = [(gap, enemies[n]) for gap, n in gaps]
        if not near:
            continue
        gap, nearest = near[0]
        if gap <= kit.range and not in_rear(play, unit, nearest.at):
            shots += nearest.toll(kit.volley(nearest.kit, gap, nearest.shelter)) * (
                0.4 if nearest.foes else 1
            )
        gain = max(
            (
                clash(troop, enemy, met=not enemy.foes, rear=in_rear(play, enemy.unit, troop.at))
                for gap, enemy in near
                if gap <= kit.reach and not in_rear(play, unit, enemy.at)
            ),
            default=0.0,
        )
        if _is_to_come(phase, "movement") and not unit.moved:
            charges += max(gain, 0.0)
        else:
            openings += max(gain, 0.0)
        far += _worth(troop) * min(max(gap - max(kit.reach, kit.range), 0) / (kit.move or 1), 3)
        idle += _worth(troop)
    return {
        "melees": melee * scale,
        "blows to come": blows * scale,
        "flanks": flanks * scale,
        "shots": shots * scale,
        "shots to come": shots * scale * _is_to_come(phase, "shooting"),
        "charges to come": charges * scale,
        "charges next round": openings * scale,
        "out of reach": far * scale,
        "unengaged": idle * scale,
        "sheltered": sum(_worth(troop) for troop in own if troop.shelter) * scale,
        "stamina": sum(t.points * t.stamina / play.most_wounds(t.unit) for t in own) * scale,
    }


def _general(judge: Judge, seat: int, enemies: list[Troop], lead: int) -> Measures:
    """Most battles end with a general's loss, and an assassination with its mark's."""
    play = judge.play
    head = judge.mark if judge.mark and judge.mark.seat == seat else general_of(play, seat)
    health = peril = hunted = front = 0.0
    if head and head.where == "table":
        host = judge.troop(play.host(head))
        health = (
            head.wounds
            / play.most_wounds(head)
            * (0.5 + 0.5 * host.unit.wounds / play.most_wounds(host.unit))
        )
        for enemy in enemies:
            if any(foe is enemy.unit for foe in host.foes):
                peril += enemy.kit.blows(host.kit, host.shelter) / host.stamina
            elif not enemy.foes:
                gap = apart(host, enemy)
                blows = enemy.kit.blows(host.kit, NO_FACTS) * (gap <= enemy.kit.reach)
                hunted += max(blows, enemy.kit.volley(host.kit, gap, host.shelter) / 2) / host.stamina
        front = bool(within(play, head, WARRIOR_KING * play.scale))
    return {
        "general": health,
        "general lost": bool(head and head.where in LOST),
        "general alone": bool(head and head.where == "table" and not head.squad),
        "general in melee": tanh(peril),
        "general in reach": tanh(hunted),
        "general in danger": tanh(peril + hunted / 2) * (1 - health / 2) * (1 + tanh(-lead / 3)),
        "general steadies": front * max(0.0, tanh(-lead / 3)),
    }


def _scenario(judge: Judge, seat: int, own: list[Troop]) -> Measures:
    play, prize, treasure = judge.play, judge.prize, judge.play.state.treasure
    goal = prize.at if prize else treasure.at if treasure else None
    defends = play.terms.has_defender and seat == DEFENDER
    return {
        "defends": defends,
        "has held out": defends * min(play.state.round, 12),
        "has the prize": bool(prize and holds(play, seat, prize)) or any(play.carries(t.unit) for t in own),
        "near the prize": max((0.9 ** (distance(t.at, goal) / play.scale) for t in own if goal), default=0.0),
    }


FORESIGHT: Final = DamoclesForesight()
