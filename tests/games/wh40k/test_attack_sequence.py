"""Each script is the faces of one roll after another."""

import pytest

from tests.games.wh40k.attacking import Firing, blade, gun, hero, model


@pytest.mark.proves("resolve-attacks", "hit-rolls", "wound-rolls", "save-rolls", "weapons", "datasheets")
def test_identical_attacks_are_pooled_and_each_pool_is_finished_before_the_next():
    boltgun, pistol, heavy = gun(a=2), gun(name="Pistol"), gun(a=3, skill=4, s=5, ap=-1, d=2)
    firing = Firing([model(boltgun), model(boltgun), model(pistol), model(heavy)], [model(t=3, inv=5)] * 5)
    firing.run([23445, 1345, 246, 245, 35, 35])
    assert [count for _, count in firing.rolls] == [5, 4, 3, 3, 2, 2]
    assert firing.slain == 2


@pytest.mark.proves("resolve-attacks")
def test_the_attacker_may_reorder_the_pools():
    firing = Firing([model(gun(), gun(a=3, s=5))], [model()] * 5).run([111, 1], ["pool:1"])
    assert firing.rolls == [("hit-rolls", 3), ("hit-rolls", 1)]


SERAPHIM = [model(name="Seraph", t=3, inv=5)] * 5
GEMINAE = [model(name="Gemina", t=3, sv=2, inv=4, w=2)] * 2
SAINT = hero(t=3, sv=2, inv=4, w=5)


@pytest.mark.proves("allocation-groups", "inflict-damage")
def test_save_dice_are_taken_lowest_first_across_the_groups_in_the_defenders_order():
    firing = Firing([model(gun(a=5, s=5, ap=-1, d=2))], GEMINAE + SERAPHIM, SAINT)
    firing.run([66666, 66666, 64311], ["b1.2"])
    assert firing.wounds() == [0, 0, 1, 1, 1, 1, 0, 5]


@pytest.mark.proves("allocation-groups")
def test_a_hurt_model_takes_the_next_wound_and_a_character_comes_last():
    firing = Firing([model(gun(), gun(s=5, a=4))], [model(w=2)] * 2, hero()).run([6, 6, 1, 6666, 6666, 1111])
    assert firing.wounds() == [0, 0, 3]


@pytest.mark.proves("inflict-damage")
def test_the_defender_picks_the_casualty_and_excess_damage_is_wasted():
    assert Firing([model(gun(d=6))], [model()] * 3).run([6, 6, 1], ["b1.1"]).wounds() == [0, 1, 1]


@pytest.mark.proves("save-rolls")
@pytest.mark.parametrize(
    ("save", "ap", "die", "slain"), [(2, -1, 3, 0), (2, -1, 2, 1), (2, 0, 1, 1), (7, 0, 6, 1)]
)
def test_a_save_needs_the_die_with_ap_to_reach_sv(save, ap, die, slain):
    assert Firing([model(gun(ap=ap))], [model(sv=save)]).run([6, 6, die]).slain == slain


@pytest.mark.proves("wound-rolls")
def test_toughness_is_the_bodyguards_until_they_are_gone():
    firing = Firing([model(gun(), gun(ap=-1))], [model(t=4)], hero(t=7)).run([6, 4, 1, 6, 4])
    assert firing.wounds() == [0, 4]


@pytest.mark.proves("blast", "cleave", "rapid-fire")
@pytest.mark.parametrize(
    ("weapon", "models", "facts", "dice"),
    [
        (gun("BLAST 2", a=3), 12, (), 7),
        (gun("BLAST", a=3), 4, (), 3),
        (blade("CLEAVE 1", a=3), 16, (), 6),
        (blade("CLEAVE 1", a=3), 16, ("split",), 3),
        (gun("RAPID FIRE 1"), 1, ("half-range",), 2),
        (gun("RAPID FIRE 1"), 1, (), 1),
    ],
)
def test_abilities_add_attack_dice(weapon, models, facts, dice):
    assert Firing([model(weapon)], [model()] * models, facts=facts).run(["1" * dice]).rolls == [
        ("hit-rolls", dice)
    ]


@pytest.mark.proves("blast")
def test_blast_counts_the_models_that_the_target_had_when_it_was_selected():
    firing = Firing([model(gun(), gun("BLAST", s=5))], [model()] * 5).run([6, 6, 1, 11])
    assert firing.rolls[-1] == ("hit-rolls", 2)


@pytest.mark.proves("random-values", "melta")
def test_random_attacks_are_rolled_for_each_weapon_and_damage_for_each_attack():
    firing = Firing([model(gun("MELTA 2", a="D3", d="D6"))] * 2, [model(w=20)], facts=["half-range"])
    assert firing.run([14, 661, 66, 11, 3, 5]).wounds() == [8]


@pytest.mark.proves("sustained-hits", "lethal-hits")
def test_a_criticals_extra_hits_roll_to_wound_while_it_wounds_automatically():
    firing = Firing([model(gun("SUSTAINED HITS 1", "SUSTAINED HITS 2", "LETHAL HITS"))], [model()] * 5).run(
        [6, 11, 1]
    )
    assert (firing.rolls[1:], firing.slain) == ([("wound-rolls", 2), ("save-rolls", 1)], 1)


@pytest.mark.proves("lethal-hits", "devastating-wounds")
def test_lethal_hits_is_optional_and_its_wound_is_not_critical():
    firing = Firing([model(gun("LETHAL HITS", "DEVASTATING WOUNDS"))], [model()])
    assert firing.run([6, 6]).slain == 0
    assert firing.run([6, 6], ["roll"]).slain == 1


@pytest.mark.proves("lethal-hits")
def test_an_ability_with_a_keyword_does_nothing_to_other_targets():
    assert Firing([model(gun("LETHAL HITS: VEHICLE"))], [model()]).run([6, 1]).rolls[1] == ("wound-rolls", 1)


@pytest.mark.proves("devastating-wounds", "mortal-wounds")
def test_a_devastating_wound_stays_on_one_model_and_follows_normal_damage():
    firing = Firing([model(gun("DEVASTATING WOUNDS", a=2, d=3))], [model(w=2)] * 3).run([66, 64, 6])
    assert firing.wounds() == [2, 2, 0]


@pytest.mark.proves("anti")
def test_anti_works_through_a_leaders_keyword_only_while_the_leader_lives():
    sniper, anti = gun("PRECISION", d=4), gun("ANTI-PSYKER 2+", "DEVASTATING WOUNDS")
    firing = Firing([model(sniper, anti)], [model()] * 2, hero(has="CHARACTER, PSYKER"))
    assert firing.run([1, 6, 2]).wounds() == [1, 0, 4]
    assert firing.run([6, 6, 1, 6, 2]).wounds() == [1, 1, 0]


@pytest.mark.proves("precision")
def test_precision_takes_the_character_until_it_dies_and_its_devastating_wounds_too():
    firing = Firing([model(gun("PRECISION", "DEVASTATING WOUNDS", a=3, d=2))], [model(w=2)] * 2, hero())
    assert firing.run([666, 446, 11]).wounds() == [2, 0, 0]
    assert firing.run([666, 116]).wounds() == [2, 2, 2]
    assert firing.run([666, 116], ["pass"]).wounds() == [2, 0, 4]


@pytest.mark.proves("feel-no-pain")
def test_feel_no_pain_is_rolled_for_all_the_damage_and_not_only_for_the_wounds_left():
    assert Firing([model(gun(d=3))], [model(w=2, feel_no_pain=5)]).run([6, 6, 1, 511]).slain == 1


@pytest.mark.proves("torrent")
def test_an_automatic_hit_is_not_critical():
    assert Firing([model(gun("TORRENT", "SUSTAINED HITS 1", a=2))], [model()]).run([11]).rolls == [
        ("wound-rolls", 2)
    ]


@pytest.mark.proves("twin-linked", "re-rolls")
def test_a_die_is_re_rolled_once_and_successes_may_be_re_rolled_for_criticals():
    firing = Firing([model(gun("TWIN-LINKED", "DEVASTATING WOUNDS", a=2))], [model()] * 2)
    assert firing.run([66, 14, 1, 6]).rolls[2] == ("re-rolls", 1)
    assert firing.run([66, 14, 66], ["fish"]).slain == 2


@pytest.mark.proves("hazardous", "hazard-rolls", "mortal-wounds")
@pytest.mark.parametrize(("second", "left"), [("VEHICLE", [2, 0]), ("INFANTRY", [4, 2])])
def test_each_hazardous_weapon_risks_one_mortal_wound_or_three_for_an_all_vehicle_unit(second, left):
    plasma = gun("HAZARDOUS")
    firing = Firing(
        [model(plasma, plasma, has="VEHICLE", w=4), model(plasma, has=second, w=4)], [model()]
    ).run([111, 123])
    assert firing.wounds(firing.attacker) == left


@pytest.mark.proves("one-shot")
def test_a_one_shot_weapon_is_spent():
    firing = Firing([model(gun(), gun("ONE SHOT"))], [model()]).run([11])
    assert firing.play.model("a1.1").spent == (1,)


@pytest.mark.proves("stealth")
def test_stealth_gives_cover_only_if_every_model_has_it():
    assert len(Firing([model(gun())], [model(stealth=True)]).run([3]).rolls) == 1
    assert len(Firing([model(gun())], [model(stealth=True)], hero()).run([3, 1]).rolls) == 2


@pytest.mark.proves("damaged")
def test_a_damaged_model_is_at_minus_one_to_hit():
    assert len(Firing([model(gun(), w=4, damaged=4)], [model()]).run([3]).rolls) == 1
    assert len(Firing([model(gun(), w=5, damaged=4)], [model()]).run([3, 1]).rolls) == 2
