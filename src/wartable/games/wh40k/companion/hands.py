"""Tactical missions: drawn by the app, or picked to match a real deck."""

from functools import partial

from wartable.engine.companion_panels import Filling, Pad
from wartable.engine.flow import Flow
from wartable.engine.forms import Pick
from wartable.engine.names import count
from wartable.engine.scene import Label
from wartable.games.wh40k.abilities.announcing import gain_cp
from wartable.games.wh40k.companion.state import Play
from wartable.games.wh40k.content import RULES
from wartable.games.wh40k.missions.cards import SWAP_COST, _draw, _drop
from wartable.games.wh40k.missions.reckoning import Reckoning
from wartable.games.wh40k.missions.secondaries import SECONDARIES
from wartable.games.wh40k.state import Side


def fill(pad: Pad, play: Play) -> None:
    state = play.state
    if not state.round:
        return
    for side in state.sides:
        if side.hand:
            title = (
                Label("Fixed cards", "fixed-missions")
                if side.fixed
                else Label("Cards in hand", "tactical-missions")
            )
            panel = pad.panel("turn", f"hand-{side.seat}", title, side.seat)
            panel.note(*(Label(RULES[card].name, card) for card in side.hand))
            if side.seat == state.active and not side.fixed:
                _changes(panel, play, side)
    side = state.sides[state.active]
    if due := min(state.to_draw, len(side.deck)):
        title = Label(f"{play.side(side.seat)}: draw {count(due, 'card')}", "tactical-missions")
        panel = pad.panel("owed", f"draw-{state.turn}-{len(side.deck)}", title, side.seat)
        panel.press("draw", Label("Draw for me"), partial(_draw_due, play, side), primary=True)
        picks = [Pick(card, RULES[card].name, rule=card) for card in side.deck]
        panel.one_of("pick", Label("From a real deck"), "", picks, partial(_pick, play, side))


def _changes(panel: Filling, play: Play, side: Side) -> None:
    state = play.state
    may_swap = side.deck and side.cp >= SWAP_COST and "swapping-a-card" not in side.spent
    for card in side.hand:
        name, redraw = RULES[card].name, SECONDARIES[card].redraw
        # Without the enemy's list, only the player knows what it holds.
        is_unknown = redraw and redraw.discards and play.setup.unlisted == 1 - side.seat
        is_new = card in state.drawn and side.deck
        if redraw and is_new and (is_unknown or redraw.applies(Reckoning.of(play, side.seat))):
            text = f"{'Must exchange' if redraw.compulsory else 'Exchange'} {name}, "
            text += f"{'if' if is_unknown else 'as'} {redraw.why}"
            exchange = partial(_exchange, play, side, card, redraw.discards)
            panel.press(f"exchange-{card}", Label(text, card), exchange, primary=redraw.compulsory)
        if state.phase == "command" and may_swap:
            label = Label(f"Swap {name}, {SWAP_COST} CP", "swapping-a-card")
            panel.press(f"swap-{card}", label, partial(_swap, play, side, card), minor=True)
        if state.phase == "end" and not state.is_last_turn and not _is_scored(play, side, card):
            label = Label(f"Discard {name}" + ("" if state.has_discarded else ", +1 CP"), "discarding-cards")
            panel.press(f"discard-{card}", label, partial(_discard, play, side, card))


def _draw_due(play: Play, side: Side) -> Flow[None]:
    while play.state.to_draw and side.deck:
        _note_drawn(play, side, (yield from _draw(play, side)))


def _pick(play: Play, side: Side, card: str) -> None:
    side.deck = tuple(other for other in side.deck if other != card)
    side.hand += (card,)
    play.report(card, "{} draws {}.", play.side(side.seat), RULES[card].name, seat=side.seat)
    _note_drawn(play, side, card)


def _note_drawn(play: Play, side: Side, card: str) -> None:
    """An exchanged card goes back in the deck only once its replacement is drawn."""
    state = play.state
    state.to_draw -= 1
    state.drawn += (card,)
    if not state.to_draw:
        side.deck = tuple(sorted((*side.deck, *state.put_back)))
        state.put_back = ()


def _exchange(play: Play, side: Side, card: str, discards: bool) -> None:
    _drop(play, side, card)
    play.state.to_draw += 1
    if not discards:
        play.state.put_back += (card,)


def _swap(play: Play, side: Side, card: str) -> None:
    side.cp -= SWAP_COST
    side.spent += ("swapping-a-card",)
    _exchange(play, side, card, discards=True)


def _discard(play: Play, side: Side, card: str) -> None:
    _drop(play, side, card)
    play.report("discarding-cards", "{} discards {}.", play.side(side.seat), RULES[card].name, seat=side.seat)
    if not play.state.has_discarded:
        gain_cp(play, side.seat, "discarding-cards")
    play.state.has_discarded = True


def _is_scored(play: Play, side: Side, card: str) -> bool:
    return any((claim.seat, claim.mission) == (side.seat, card) for claim in play.state.claims)


def bank_scored(play: Play, side: Side, before: int) -> None:
    """Discards the cards that were scored before a turn. One whose ticks are taken off comes back."""
    state = play.state
    if side.fixed:
        return
    scored = {claim.mission for claim in state.claims if claim.seat == side.seat and claim.turn < before}
    cards = (*side.hand, *(card for seat, card in state.banked if seat == side.seat))
    others = tuple(each for each in state.banked if each[0] != side.seat)
    state.banked = (*others, *((side.seat, card) for card in cards if card in scored))
    side.hand = tuple(card for card in cards if card not in scored)


def end_turn(play: Play) -> None:
    state = play.state
    active = state.sides[state.active]
    active.deck = tuple(sorted((*active.deck, *state.put_back)))
    state.put_back = ()
    for side in state.sides:
        state.held += tuple((side.seat, state.turn, card) for card in side.hand)
        bank_scored(play, side, before=state.turn + 1)
