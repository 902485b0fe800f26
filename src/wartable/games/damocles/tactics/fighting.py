"""Shots, blows and reactions."""

from wartable.engine.decisions import PASS, Answer, Suggestion
from wartable.engine.flow import Offer
from wartable.engine.question import Question
from wartable.games.damocles.actions import Pick
from wartable.games.damocles.combat import aiming
from wartable.games.damocles.combat.blows import Blow
from wartable.games.damocles.combat.covers import Batter
from wartable.games.damocles.combat.melee import Strike
from wartable.games.damocles.combat.shooting import Shot, shots_of
from wartable.games.damocles.ground import engaged, gap, gaps
from wartable.games.damocles.movement.charges import Reply
from wartable.games.damocles.state import Unit
from wartable.games.damocles.tactics.judge import Judge
from wartable.games.damocles.tactics.troops import NO_FACTS, clash

FEW_SHOTS = 4


def blow_value(judge: Judge, blow: Blow) -> float:
    return judge.troop(blow.target).toll(blow.attack(judge.play).mean_wounds())


def _batter_value(judge: Judge, batter: Batter) -> float:
    """Each occupant of a Cover that falls may lose one model in six, and then has less shelter."""
    site, numbers = batter.site, batter.attack()
    inside = sum(judge.troop(u).worth for u in judge.play.occupants(site) if u.seat != judge.seat)
    wounds = numbers.halves / 2 * (7 - max(numbers.block.needed, 2)) / 6 * numbers.multiplier
    return 0.25 * inside * min(1.0, wounds * ((numbers.wound_die + 1) / 2 or 1) / (site.wounds or 1))


def _price_of(judge: Judge, blow: Blow) -> float:
    """What a shot gives up: this round's melee, or one of its last shots."""
    play, unit = judge.play, blow.attacker
    own, foes = judge.troop(unit), engaged(play, unit)
    if foes and (unit.began_engaged or gap(play, unit, blow.target) > play.engagement):
        return max(foe.toll(own.kit.blows(foe.kit, foe.shelter)) for foe in map(judge.troop, foes))
    left = aiming.shots_left(play, unit, blow.weapon)
    if foes or left is None or left >= FEW_SHOTS:
        return 0.0
    target = judge.troop(blow.target)
    return 0.15 * target.toll(own.kit.volley(target.kit, 0.0))


def _best_shot(judge: Judge, offers: list[Offer]) -> tuple[float, Offer, str] | None:
    found: list[tuple[float, Offer, str]] = []
    closest: dict[str, float] = {}
    for offer in offers:
        if isinstance(offer, Shot):
            blow = offer.blow
            value = blow_value(judge, blow)
            # The closest is offered first, and a failed control roll falls on it.
            usual = closest.setdefault(blow.weapon.name, value)
            value = usual + offer.obeys() * (value - usual) if value > usual else value
            reason = f"{blow.weapon.name} will do the most harm to {blow.target}."
            found.append((value - _price_of(judge, blow), offer, reason))
        elif isinstance(offer, Batter):
            found.append((_batter_value(judge, offer), offer, f"Bring {offer.site} down on those inside."))
        elif offer.group == "reload":
            found.append((0.01, offer, "It has nothing worth a shot, and the next will have twice the dice."))
    best = max(found, key=lambda each: each[0], default=None)
    return best if best and best[0] > 0 else None


def next_to_shoot(judge: Judge, question: Question) -> Suggestion:
    picks = [offer for offer in question.offers.values() if isinstance(offer, Pick)]
    # Those nearest the enemy are likeliest to be shot first.
    for pick in sorted(picks, key=lambda pick: [near for near, _ in gaps(judge.play, pick.unit)[:1]]):
        offers = (offer for offer in shots_of(judge.play, pick.unit) if isinstance(offer, Offer))
        if any(_best_shot(judge, [offer]) for offer in offers):
            return Suggestion(Answer(pick.id), f"{pick.unit} has a shot worth taking.")
    return Suggestion(Answer(PASS), "No shot is worth its cost: shooting would keep a unit out of its melee.")


def shoot(judge: Judge, question: Question) -> Suggestion:
    best = _best_shot(judge, list(question.offers.values()))
    return Suggestion(Answer(best[1].id), best[2]) if best else Suggestion(Answer(PASS), "Save the shot.")


def strike(judge: Judge, question: Question) -> Suggestion:
    """A weapon, or a target."""

    def value(offer: Offer) -> float:
        if isinstance(offer, Strike):
            return blow_value(judge, offer.blow) * (1 - 0.03 * offer.blow.weapon.rank)
        return _batter_value(judge, offer) if isinstance(offer, Batter) else -1.0

    return Suggestion(Answer(max(question.offers.values(), key=value).id), "That does the most harm.")


def answer_charge(judge: Judge, question: Question) -> Suggestion:
    replies = {offer.id: offer for offer in question.offers.values() if isinstance(offer, Reply)}
    reply = next(iter(replies.values()))
    own, charger = judge.troop(reply.unit), judge.troop(reply.charger)
    standing, meeting = (-clash(charger, own, met=met) for met in (False, True))
    if "run" in replies and max(standing, meeting) < 0:
        return Suggestion(Answer("run"), f"It would lose a melee with {charger.unit}.")
    if "counter" in replies and meeting > standing:
        return Suggestion(Answer("counter"), "It strikes harder when it charges.")
    return Suggestion(Answer(PASS), "It gains nothing by leaving its place.")


def answer_challenge(judge: Judge, question: Question) -> Suggestion:
    play = judge.play
    assert question.ask.piece
    own = judge.troop(play.unit(question.ask.piece))
    rivals = (m for foe in own.foes for m in play.party(foe) if play.profile(m).is_character)
    rival = max(map(judge.troop, rivals), key=lambda troop: troop.worth)
    dealt, taken = own.kit.blows(rival.kit, NO_FACTS), rival.kit.blows(own.kit, NO_FACTS)
    if dealt / rival.stamina >= 0.8 * taken / own.stamina:
        return Suggestion(Answer("duel"), f"It is a match for {rival.unit}.")
    return Suggestion(Answer(PASS), f"A duel could give {rival.unit} a second round of blows.")


def sturdiest(judge: Judge, question: Question) -> Suggestion:
    """Who takes a blow that any of several could take."""

    def cost(unit: Unit) -> float:
        profile = judge.play.profile(unit)
        return judge.troop(unit).toll(1) / max(profile.dodge, profile.toughness, 1)

    picks = (offer for offer in question.offers.values() if isinstance(offer, Pick))
    return Suggestion(
        Answer(min(picks, key=lambda pick: cost(pick.unit)).id), "It can best afford the wounds."
    )
