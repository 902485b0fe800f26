import pytest

from tests.companion.tapping import Phone
from wartable.engine.game import load_game

ARMIES = {scenario.id: scenario.armies for scenario in load_game("damocles").scenarios}


def table(scenario="open-field", other=True, **more):
    own, enemy = ARMIES[scenario]
    return Phone("damocles", own, enemy if other else None, scenario, **more)


def find(phone, test):
    play = phone.match.run.play
    return next(unit for unit in play.state.units if test(play.profile(unit), unit))


def squad(phone):
    return find(phone, lambda profile, unit: profile.is_group and not profile.is_large and unit.wounds >= 16)


def test_each_step_of_condition_owes_one_rout_roll_in_a_battle():
    phone = table()
    unit = squad(phone)
    key, half = f"{unit.id}/wounds", -(-unit.wounds // 2)
    phone.tap(key, -1)
    assert (phone.notes(unit.id)[0], phone.owed()) == ("Stable", [])
    phone.tap(key, 1 - half)
    assert phone.notes(unit.id)[:2] == ["Destabilized", "Half A"]
    assert "rout roll, 2d6" in phone.owed()[0]
    phone.settle("holds")
    assert phone.owed()
    phone.settle("holds")
    phone.tap(key, half)
    phone.tap(key, -half)
    assert phone.owed() == []


def test_a_slip_of_the_finger_owes_nothing_once_it_is_put_right():
    phone = table()
    unit = squad(phone)
    for amount in (-unit.wounds, unit.wounds):
        phone.tap(f"{unit.id}/wounds", amount)
    assert (phone.owed(), phone.value("side-1/vp"), phone.notes(unit.id)[0]) == ([], 0, "Stable")


def test_a_large_model_owes_its_critical_rolls_before_its_rout_rolls():
    phone = table()
    unit = find(phone, lambda profile, unit: profile.is_large and not profile.is_group)
    phone.tap(f"{unit.id}/wounds", -((unit.wounds + 1) // 2))
    assert phone.owed() == [f"{unit}: critical damage, 1d6"]
    phone.settle("lives")
    assert phone.owed() == [f"{unit}: critical damage, 2d6"]
    phone.settle("lives")
    assert "rout roll" in phone.owed()[0]
    phone.undo()
    phone.settle("dies")
    assert (phone.value(f"{unit.id}/wounds"), phone.notes(unit.id)) == (0, ["Wiped out"])


def test_a_warband_owes_a_roll_of_its_own():
    phone = table("skirmish")
    play = phone.match.run.play
    members = play.warband(play.state.units[0])
    for model in members[len(members) // 3 :]:
        phone.tap(f"{model.id}/wounds", -model.wounds)
    assert any(title.startswith("Warband 1 is") for title in phone.owed())


def test_munitions_start_at_half_the_range():
    phone = table(house={"munitions": True})
    unit = find(phone, lambda profile, unit: any(weapon.range for weapon in profile.weapons))
    weapons = phone.match.run.play.profile(unit).weapons
    number = next(n for n, weapon in enumerate(weapons) if weapon.range)
    phone.tap(f"{unit.id}/shots-{number}", -1)
    assert phone.value(f"{unit.id}/shots-{number}") == -(-weapons[number].range // 2) - 1


def test_the_phases_follow_the_book_and_clear_the_tokens():
    phone, titles = table(), []
    for _ in range(10):
        phone.tap("a1/activated")
        phone.go_on()
        titles.append(phone.title().removeprefix("Round "))
    assert titles == [
        *("0: Tactical", "0: Bombardment", "0: Shooting", "1: Tactical", "1: Movement", "1: Shooting"),
        *("1: Melee", "1: Consolidation", "1: Objective", "2: Tactical"),
    ]
    assert not phone.value("a1/activated")


def test_losses_are_counted_and_ground_is_ticked():
    phone = table()
    dearest = max((unit for unit in phone.state.units if unit.seat), key=lambda unit: unit.points)
    phone.tap(f"{dearest.id}/fled")
    counted = phone.value("side-0/vp")
    assert any(note.startswith("They Have Fallen: 1 VP") for note in phone.notes("side-0"))
    phone.tap("side-0/cut-retreat", 2)
    assert phone.value("side-0/vp") == counted + 2


def test_with_no_list_the_enemys_losses_are_ticked():
    phone = table(other=False, seat=1)
    phone.tap("side-1/destruction", 3)
    assert (phone.value("side-1/vp"), {panel.seat for panel in phone.panels("army")}) == (3, {1})


def test_a_side_that_stays_three_behind_owes_a_panic_roll_after_round_7():
    phone = table()
    phone.tap("side-0/vp", 4)
    phone.go_on("Round 7: Objective")
    assert phone.owed() == []
    phone.go_on()
    assert phone.owed() == [f"{phone.match.origin.side(1)}: panic roll, needs 4+"]
    phone.settle("flees")
    assert phone.match.winner == 0


def test_a_lost_general_owes_one_panic_roll_at_once():
    phone = table()
    general = next(unit for unit in phone.state.units if phone.match.run.play.recruit(unit).general)
    phone.tap(f"{general.id}/fled")
    assert [panel.title.rule for panel in phone.panels("owed")] == ["headless"]
    phone.settle("stands")
    assert phone.owed() == []


def test_terrain_is_rolled_for_and_paid_for():
    phone = table("a1")
    phone.tap("terms/open-0")
    points = phone.value("terrain-0/points")
    phone.tap("terrain-0/roll")
    assert "rolls for terrain" in phone.log()[-1]
    phone.tap("terrain-0/kind=light-cover")
    phone.tap("terrain-0/place-light-cover-1-1")
    assert phone.value("terrain-0/points") == points - phone.match.run.play.house.terrain["light-cover"].cost


@pytest.mark.parametrize("other", [True, False])
def test_the_odds_are_for_the_unit_as_it_stands(other):
    phone = table(other=other)
    unit = squad(phone)

    def attacks():
        notes = phone.attack(attacker=unit.id, kind="melee").charts[1].notes
        return float(notes[1].text.split(", ")[1].removesuffix(" A"))

    before = attacks()
    phone.tap(f"{unit.id}/wounds", -(unit.wounds + 1) // 2)
    assert attacks() == before / 2


def test_a_scenarios_objective_with_no_target_counts_unasked():
    phone = table("a6")
    phone.tap(f"{squad(phone).id}/fled")
    assert any(note.startswith("Instill Fear ×3: 3 VP") for note in phone.notes("side-1"))


def test_an_assassination_owes_its_night_and_its_target_and_ends_when_that_falls():
    phone = table("a11")
    phone.go_on()
    phone.settle("night=2")
    assert phone.notes("this-round") == ["Night", "The defender is surprised"]
    mark = find(phone, lambda profile, unit: profile.is_character and not profile.is_leader)
    phone.settle(f"bringer-of-hope=name:bringer-of-hope:{mark.id}")
    assert phone.owed() == []
    phone.tap(f"{mark.id}/wounds", -99)
    phone.settle("end")
    assert phone.match.winner == 1


def test_an_army_with_nothing_left_has_lost():
    phone = table()
    for unit in phone.match.run.play.army(1):
        phone.tap(f"{unit.id}/fled")
    phone.settle("end")
    assert phone.match.winner == 0


def test_a_panic_roll_is_for_the_vp_as_counted_and_only_a_roll_steadies():
    phone = table("c1")  # Stand Firm gives the defender 3 VP in round 12, and 4 in round 13
    phone.state.round, phone.state.phase = 11, "objective"
    phone.go_on("Round 13: Tactical")
    panic = next(panel for panel in phone.panels("owed") if panel.title.rule == "panic")
    assert panic.title.text.endswith("needs 3+")
    phone.tap(f"{panic.id}/spared")
    assert phone.state.steadied == (0, 0)
    phone.go_on("Round 14: Tactical")
    phone.tap(f"{panic.id}/stands")
    assert phone.state.steadied == (0, 4)


def test_an_encircled_unit_that_holds_is_exalted_and_rolls_no_more():
    phone = table()
    unit = squad(phone)
    phone.tap(f"{unit.id}/encircled")
    phone.tap(f"{unit.id}/wounds", -((unit.wounds + 1) // 2))
    phone.settle("holds")
    assert "Exalted" in phone.notes(unit.id)
    assert phone.owed() == [f"{unit} is past fear"]
    phone.tap(f"{unit.id}/encircled", 0)
    assert "Exalted" not in phone.notes(unit.id)


def test_a_desperate_defender_is_exalted_by_a_roll_of_two_dice():
    phone = table("b2")
    unit = squad(phone)
    quarter = unit.wounds // 4
    for is_exalted in (False, True):
        phone.tap(f"{unit.id}/wounds", -quarter)
        phone.settle("holds")
        assert ("Exalted" in phone.notes(unit.id)) is is_exalted


def test_a_squad_of_two_groups_reforms_or_splits():
    phone = table()
    unit = find(phone, lambda profile, unit: unit.groups == 2 and unit.wounds == 48)
    key = f"{unit.id}/wounds"
    phone.tap(key, -11)
    phone.tap(f"{unit.id}/split")
    assert (phone.value(key), phone.control(key).high) == (19, 24)
    assert [title.partition(":")[0] for title in phone.owed()] == [f"{unit} B"]  # 18 of 24 is Shaken
    phone.undo()
    phone.tap(key, -20)
    phone.tap(f"{unit.id}/reform")
    assert (phone.value(key), phone.notes(unit.id)[0], phone.owed()) == (17, "Shaken", [])


def test_riders_dismount_and_remount_less_what_they_lost_on_foot():
    phone = table()
    play = phone.match.run.play
    unit = find(phone, lambda _, unit: play.recruit(unit).on_foot and not play.recruit(unit).mount)
    key, mounted = f"{unit.id}/wounds", unit.wounds
    phone.tap(f"{unit.id}/dismount")
    assert phone.value(key) == phone.control(key).high < mounted
    phone.tap(key, -1)
    phone.tap(f"{unit.id}/remount")
    assert phone.value(key) == mounted - 1


def with_a_press(army, name, rule):
    phone = Phone("damocles", army, army)
    controls = (control for panel in phone.panels("army") for control in panel.controls)
    key = next(each.key for each in controls if (each.label.text, each.label.rule) == (name, rule))
    phone.tap(key)
    return phone, key.partition("/")[0], phone.state.units[-1].id


def test_a_summoned_unit_has_a_card_and_yields_no_vp():
    phone, _, summoned = with_a_press("mirebrood-small", "Summon", "summoned-units")
    phone.tap(f"{summoned}/fled")
    assert (phone.value("side-1/vp"), phone.state.routed) == (0, (0, 0))


def test_riders_part_from_monstrous_mounts_and_take_on_their_wounds_again():
    phone, riders, mounts = with_a_press("saltwind-small", "Dismount", "monstrous-mounts")
    phone.tap(f"{mounts}/wounds", -1)
    phone.tap(f"{riders}/remount")
    assert phone.value(f"{riders}/wounds") == phone.control(f"{riders}/wounds").high - 1
    assert mounts not in {panel.id for panel in phone.panels()}
