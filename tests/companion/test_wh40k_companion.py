from functools import cache

from tests.companion.tapping import Phone
from wartable.engine.api import find_army
from wartable.engine.game import load_game
from wartable.games.wh40k.missions.primaries import PRIMARIES


@cache
def _mustered(other):
    return Phone("wh40k", "death-guard-1000", "space-marines-1000" if other else None).match


def table(other=True):
    phone = Phone.at(_mustered(other).fork())
    phone.tap("mission-0/plague=rattlejoint-ague")
    return phone


def dominance():
    """Both sides play Battlefield Dominance."""
    house = {"twist": "mirrored-world", "mission": "battlefield-dominance"}
    phone = Phone("wh40k", "tutorial-death-guard", "tutorial-space-marines", house=house)
    phone.tap("mission-0/plague=rattlejoint-ague")
    phone.go_on()
    return phone


def usable(phone, seat):
    controls = phone.panel(f"command-{seat}").controls[1:]
    return {each.label.rule for each in controls if not each.minor}


def draw(phone, *cards):
    for card in cards:
        phone.tap(f"{phone.panels('owed')[0].id}/pick={card}")


def test_the_battlefield_and_the_primaries_are_set_up():
    phone = table()
    phone.tap("field/draw")
    phone.tap("field/first=1")
    promised = phone.notes("mission-0")
    phone.go_on()
    assert len(phone.match.scene().markers) >= 5
    assert (phone.state.active, phone.notes("mission-0")) == (1, promised)
    assert phone.state.sides[0].primary in PRIMARIES


def test_a_unit_at_half_strength_owes_a_roll_in_its_own_command_phase():
    phone = table()
    id = phone.unit("Poxwalkers")
    dial = phone.panel(id).controls[0]
    phone.tap("mission-0/secondaries=a-grievous-blow+assassination")
    phone.tap("mission-1/secondaries=tactical")
    phone.tap(dial.key, 1 - dial.high // 2)
    phone.go_on()
    assert phone.owed() == []
    phone.tap(dial.key, -1)
    assert phone.notes(id) == ["At half-strength"]
    assert phone.owed() == [f"{phone.panel(id).title.text}: battle-shock, 8+ on 2D6"]
    phone.settle("failed")
    assert (phone.value(f"{id}/shocked"), phone.owed()) == (True, [])


def test_stratagems_follow_the_phase_the_turn_and_the_cp():
    phone = table()
    phone.go_on()
    assert "command-re-roll" in usable(phone, 0)
    phone.go_on("Round 1: Movement")
    assert "fire-overwatch" in usable(phone, 1) - usable(phone, 0)
    phone.tap("command-1/fire-overwatch")
    assert (phone.value("command-1/cp"), usable(phone, 1)) == (0, set())
    phone.tap("command-1/cp", 1)
    assert not {"fire-overwatch", "rapid-ingress"} & usable(phone, 1)
    phone.go_on("Round 2: Movement")
    assert {"fire-overwatch", "rapid-ingress"} <= usable(phone, 1)


def test_a_stratagem_needs_a_unit_with_its_keywords():
    phone = table()
    phone.go_on("Round 1: Shooting")
    phone.go_on("Round 1: Command")
    phone.go_on("Round 1: Charge")
    assert "crushing-impact" in usable(phone, 1)
    for name in ("Impulsor", "Redemptor"):
        phone.tap(phone.panel(phone.unit(name, seat=1)).controls[0].key, -99)
    assert "crushing-impact" not in usable(phone, 1)


def test_a_unit_that_pays_less_for_a_stratagem_has_a_button_of_its_own():
    units = [{"profile": "Typhus", "warlord": True}, {"profile": "Chaos Cerastus Knight Lancer"}]
    phone = Phone(
        "wh40k",
        {"game": "wh40k", "faction": "Death Guard", "detachments": ["Flyblown Host"], "units": units},
        "space-marines-1000",
    )
    phone.tap("mission-0/plague=rattlejoint-ague")
    phone.go_on("Round 1: Charge")
    phone.tap("command-0/crushing-impact")
    assert (phone.value("command-0/cp"), usable(phone, 0)) == (0, {"crushing-impact"})
    phone.tap("command-0/crushing-impact-a2")
    assert phone.value("command-0/cp") == 0


def test_insane_bravery_passes_one_roll_in_a_battle():
    phone = table()
    phone.go_on()
    phone.settle("draw")
    assert "insane-bravery" not in usable(phone, 0)
    for unit in (panel for panel in phone.panels("army") if "Poxwalkers" in panel.title.text):
        phone.tap(unit.controls[0].key, -6)
    assert "insane-bravery" in usable(phone, 0)
    phone.settle("bravery")
    assert (phone.value("command-0/cp"), len(phone.owed())) == (0, 1)
    phone.go_on("Round 2: Command")
    assert "insane-bravery" not in usable(phone, 0)


def test_secret_choices_are_revealed_together_and_undo_hides_them_again():
    phone = table()
    phone.tap("mission-1/secondaries=a-grievous-blow+assassination")
    assert not phone.state.sides[1].fixed
    assert phone.panels("bar")[0].controls == []
    phone.tap("mission-0/secondaries=tactical")
    assert phone.state.sides[1].hand == ("a-grievous-blow", "assassination")
    assert phone.log()[-1].endswith("reveals A Grievous Blow and Assassination.")
    phone.undo()
    assert (phone.state.sides[1].hand, len(phone.state.sealed)) == ((), 1)
    phone.undo()
    phone.go_on()
    assert (phone.title(), phone.state.sides[1].fixed) == ("Round 1: Command", False)


def test_a_forgotten_plague_is_owed():
    phone = Phone.at(_mustered(True).fork())
    phone.go_on()
    assert phone.owed()[0].endswith("pick a Plague")
    phone.settle("plague=scabrous-soulrot")
    assert phone.notes("gift-0") == ["Contagion Range 3″", "Scabrous Soulrot"]


def test_rules_that_the_players_must_apply_come_up_in_their_phase():
    phone = table()
    phone.go_on()
    assert {"Nurgle’s Gift", "Worldblight"} <= set(phone.notes("rules-0"))
    assert "Worldblight" in phone.notes("reminders-0")
    phone.go_on("Round 1: Shooting")
    assert "Eater Plague" in phone.notes("reminders-0")
    assert "Worldblight" not in phone.notes("reminders-0")


def test_a_hand_stays_in_view_in_the_enemys_turn_and_the_bar_says_when_to_score():
    phone = dominance()
    draw(phone, "centre-ground", "no-prisoners")
    assert "Score now" not in phone.notes("command-1")
    phone.go_on("Round 1: Command")
    assert phone.notes("hand-0") == ["Centre Ground", "No Prisoners"]
    phone.go_on("Round 2: Command")
    assert "Score now" in phone.notes("command-3")


def test_cards_are_drawn_by_the_app_or_picked_and_exchanged():
    phone = dominance()
    draw(phone, "defend-stronghold")
    phone.settle("draw")
    side = phone.state.sides[0]
    assert (len(side.hand), len(side.deck), phone.owed()) == (2, 16, [])
    phone.tap("hand-0/exchange-defend-stronghold")
    assert "defend-stronghold" not in phone.state.sides[0].deck
    phone.settle("draw")
    assert "defend-stronghold" in phone.state.sides[0].deck


def test_a_better_clause_replaces_the_lesser_and_a_scored_card_goes():
    phone = dominance()
    draw(phone, "centre-ground", "no-prisoners")
    phone.tap("claim-0-1/centre-ground-0")
    phone.tap("claim-0-1/centre-ground-1")
    assert phone.value("side-0/vp") == 5
    phone.go_on("Round 1: End of turn")
    phone.go_on()
    assert phone.state.sides[0].hand == ("no-prisoners",)
    phone.tap("claim-0-1/no-prisoners-0", 3)  # it waited for a connection
    assert (phone.value("side-0/vp"), phone.state.sides[0].hand) == (10, ())
    phone.tap("claim-0-1/no-prisoners-0", -3)
    assert (phone.value("side-0/vp"), phone.state.sides[0].hand) == (5, ("no-prisoners",))


def test_discarding_gains_one_cp_however_many_go():
    phone = dominance()
    draw(phone, "centre-ground", "no-prisoners")
    phone.go_on("Round 1: End of turn")
    phone.tap("hand-0/discard-centre-ground")
    phone.tap("hand-0/discard-no-prisoners")
    assert phone.value("command-0/cp") == 2


def test_the_caps_hold_to_the_end_of_the_battle():
    phone = dominance()
    phone.go_on("Round 2: Command")
    phone.tap("claim-0-3/battlefield-dominance-1", 6)
    assert phone.value("side-0/vp") == 15
    phone.go_on("Round 5: End of turn")
    for turn in (9, 7, 5):
        phone.tap(f"claim-0-{turn}/battlefield-dominance-1", 5)
    assert phone.value("side-0/vp") == 45
    while not phone.match.over:
        phone.go_on()
    assert phone.match.outcome.text.endswith("wins, 55 VP to 10.")


def test_the_odds_count_the_living_and_the_plague():
    phone = table()
    attacker, target = phone.unit("Poxwalkers"), phone.unit("Scout", seat=1)

    def needed():
        ((_, cells), *_) = phone.attack(attacker=attacker, target=target, kind="fight").grids[0].rows
        return [cell.text for cell in cells[:4]]

    dial = phone.panel(attacker).controls[0]
    each = int(phone.panel(attacker).card.lines[0].stats[1].value)
    assert needed() == [str(each * dial.high), "5+", "5+", "4+"]
    phone.tap(dial.key, -3)
    phone.tap(f"{target}/afflicted")
    assert needed() == [str(each * (dial.high - 3)), "5+", "4+", "5+"]
    assert phone.notes(target) == ["Rattlejoint Ague"]
    stats = {stat.label: stat.value for stat in phone.panel(target).card.stats}
    assert (stats["T"], stats["Sv"]) == ("3", "5+")


def test_with_no_list_the_enemy_has_the_core_stratagems_and_any_datasheet():
    phone = table(other=False)
    assert len(phone.panel("command-1").controls) < len(phone.panel("command-0").controls)
    assert phone.attack(attacker="stranger-1").grids[0].rows


def test_a_squad_can_lose_its_special_weapon_first():
    phone = table()
    id = next(panel.id for panel in phone.panels("army") if panel.title.text == "Plague Marines")
    melta = next(each for each in phone.panel(id).controls if "Meltagun" in getattr(each, "note", ""))
    wounds = phone.panel(id).controls[0].key
    phone.tap(wounds, -1)
    phone.tap(melta.key, -1)
    phone.tap(wounds, -2)
    assert (phone.value(wounds), phone.control(wounds).note) == (5, "3 of 5 models, one on 1 W")
    assert "Meltagun" not in [name for name, _ in phone.attack(attacker=id, kind="shooting").grids[0].rows]
    phone.tap(melta.key)
    assert "Meltagun" in [name for name, _ in phone.attack(attacker=id, kind="shooting").grids[0].rows]


def test_the_army_card_has_the_core_stratagems_of_its_kind_of_battle():
    game = load_game("wh40k")
    (usual,), (aboard,) = (
        game.companion().army_cards(find_army(game, id))
        for id in ("space-marines-1000", "space-marines-boarding-party")
    )
    assert usual.subtitle == "Gladius Task Force"
    assert ["Rapid Ingress" in str(card.lines) for card in (usual, aboard)] == [True, False]
