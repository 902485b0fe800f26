"""Drawing, swapping, scoring and discarding secondary missions."""

from typing import Final

from wartable.engine.decisions import PASS
from wartable.engine.flow import Choice, Flow, ask, roll
from wartable.games.wh40k.abilities.announcing import cp_allowed, gain_cp
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.missions import tokens
from wartable.games.wh40k.missions.naming import WHEN_DRAWN
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.scoring import earned, room, score
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Side

DRAWN_EACH_TURN: Final = 2
SWAP_COST: Final = 1
REDRAW: Final = "redraw"
KEEP: Final = "keep"


def draw_cards(play: Play) -> Flow[None]:
    """As the Command phase starts."""
    side = play.state.sides[play.state.active]
    drawn = []
    for _ in range(min(DRAWN_EACH_TURN, len(side.deck))):
        card = yield from _draw(play, side)
        drawn.append(card)
    for card in drawn:
        yield from _when_drawn(play, side, card)


def _draw(play: Play, side: Side) -> Flow[str]:
    """A die with a side for each card. They are numbered in the prompt, for a player with a real deck."""
    face = 1
    if len(side.deck) > 1:
        numbered = ", ".join(f"{n} {RULES[card].name}" for n, card in enumerate(side.deck, 1))
        (face,) = yield from roll(
            side.seat, "tactical-missions", f"Draw a card ({numbered})", sides=len(side.deck)
        )
    card = side.deck[face - 1]
    side.deck = tuple(other for other in side.deck if other != card)
    side.hand += (card,)
    play.changed()
    play.report(card, "{} draws {}.", play.side(side.seat), RULES[card].name, seat=side.seat)
    return card


def _when_drawn(play: Play, side: Side, card: str) -> Flow[None]:
    while (
        side.deck and (redraw := SECONDARIES[card].redraw) and redraw.applies(Reckoning.of(play, side.seat))
    ):
        if not redraw.compulsory and not (yield from _wants_another(side, card, redraw.why)):
            break
        _drop(play, side, card)
        verb = "discards" if redraw.discards else "puts back"
        play.report(
            card, "{} {} {}, as {}.", play.side(side.seat), verb, RULES[card].name, redraw.why, seat=side.seat
        )
        new = yield from _draw(play, side)
        if not redraw.discards:
            side.deck = tuple(sorted((*side.deck, card)))
        card = new
    if card in WHEN_DRAWN:
        yield from WHEN_DRAWN[card](play, side.seat)


def _wants_another(side: Side, card: str, why: str) -> Flow[bool]:
    offers = [Choice(REDRAW, "Draw another", card), Choice(PASS, "Keep it", card, RULES[card].summary)]
    prompt = f"You may exchange {RULES[card].name}, as {why}."
    taken, _ = yield from ask(side.seat, card, lambda: prompt, offers.copy, window="redraw")
    return taken.id == REDRAW


def _drop(play: Play, side: Side, card: str) -> None:
    side.hand = tuple(other for other in side.hand if other != card)
    tokens.forget(play, card, side.seat)


def _pick_card(side: Side, rule: str, prompt: str, verb: str, window: str) -> Flow[str | None]:
    """Each option's id is its card's."""
    offers = [Choice(card, f"{verb} {RULES[card].name}", card) for card in side.hand]
    offers.append(Choice(PASS, "Keep my cards", rule))
    taken, _ = yield from ask(side.seat, rule, lambda: prompt, offers.copy, window=window)
    return None if taken.id == PASS else taken.id


def offer_swap(play: Play) -> Flow[None]:
    """As the Command phase ends."""
    side = play.state.sides[play.state.active]
    if not side.deck or side.cp < SWAP_COST or "swapping-a-card" in side.spent:
        return
    prompt = f"Swap a card for {SWAP_COST} CP? You may once in the battle."
    if card := (yield from _pick_card(side, "swapping-a-card", prompt, "Swap", "swap")):
        side.cp -= SWAP_COST
        side.spent += ("swapping-a-card",)
        _drop(play, side, card)
        play.report(
            "swapping-a-card",
            "{} swaps {}, for {} CP.",
            play.side(side.seat),
            RULES[card].name,
            SWAP_COST,
            seat=side.seat,
        )
        new = yield from _draw(play, side)
        yield from _when_drawn(play, side, new)


def score_cards(play: Play) -> Flow[None]:
    """As a turn ends."""
    state = play.state
    for side in (state.sides[state.active], state.sides[1 - state.active]):
        for card in side.hand:
            if side.fixed:
                score(play, side.seat, card, "turn")
            else:
                yield from _offer_score(play, side, card)
    if not state.sides[state.active].fixed and not state.is_last_turn:
        yield from _offer_discards(play, state.sides[state.active])


def _offer_score(play: Play, side: Side, card: str) -> Flow[None]:
    """Scoring is the usual answer, and so the one that passes."""
    points = sum(points for _, points in earned(Reckoning.of(play, side.seat), card, "turn"))
    allowed = min(points, room(play, side.seat, card))
    if not allowed:
        return
    offers = [Choice(PASS, f"Score {allowed} VP", card), Choice(KEEP, "Keep it for later", card)]
    taken, _ = yield from ask(
        side.seat, card, lambda: f"Score {RULES[card].name}?", offers.copy, window="scoring"
    )
    if taken.id == PASS:
        score(play, side.seat, card, "turn")
        _drop(play, side, card)


def _offer_discards(play: Play, side: Side) -> Flow[None]:
    prompt = (
        "Discard a card, to gain 1 CP?"
        if cp_allowed(play, side.seat) > 0
        else "Discard a card? It gains no CP, as you have had this round's."
    )
    card = yield from _pick_card(side, "discarding-cards", prompt, "Discard", "discard")
    if card:
        gain_cp(play, side.seat, "discarding-cards")
    while card:
        _drop(play, side, card)
        play.report(
            "discarding-cards", "{} discards {}.", play.side(side.seat), RULES[card].name, seat=side.seat
        )
        prompt = "Discard another? It gains no more CP."
        card = yield from _pick_card(side, "tactical-missions", prompt, "Discard", "discard")
