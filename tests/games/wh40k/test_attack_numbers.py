import pytest

from tests.games.wh40k.attacking import blade, gun, model
from wartable import InputError
from wartable.games.wh40k.attacks.changes import Change, Situation, modified
from wartable.games.wh40k.attacks.defences import defence_of
from wartable.games.wh40k.attacks.estimates import chosen_weapons
from wartable.games.wh40k.attacks.numbers import attack_of
from wartable.games.wh40k.printed import printed, weapon_ability
from wartable.games.wh40k.profiles import Weapon


def attack(weapon, *facts, target="INFANTRY", **changes):
    given = (
        Change("x", what.replace("_", "-"), by)
        for what, some in changes.items()
        for by in (some if isinstance(some, tuple) else [some])
    )
    return attack_of(weapon.profiles[0], Situation(frozenset(facts), tuple(given)), frozenset([target]))


@pytest.mark.proves("wound-rolls")
@pytest.mark.parametrize(("toughness", "needs"), [(4, 2), (5, 3), (9, 4), (10, 5), (17, 5), (18, 6)])
def test_the_wound_table(toughness, needs):
    assert attack(gun(s=9)).wound(toughness).needs == needs


@pytest.mark.proves("modifiers")
@pytest.mark.parametrize(
    ("ap", "by", "result"), [(-2, 1, -3), (-1, 1, -2), (0, 1, -1), (-1, -1, 0), (0, -1, 0)]
)
def test_a_bonus_improves_ap_and_it_stops_at_nothing(ap, by, result):
    assert attack(gun(ap=ap), ap=by).ap == result


@pytest.mark.proves("modifiers")
def test_modifiers_go_set_multiply_add_divide_subtract_and_round_up():
    steps = [("add", -1), ("divide", 2), ("add", 1), ("multiply", 2), ("set", 3)]
    assert modified(1, [Change("x", "damage", by, how) for how, by in steps]) == 3
    assert modified(5, [Change("x", "damage", 0, "set"), Change("x", "damage", 2)]) == 0
    assert modified(1, [Change("x", "damage", -1)]) == 1
    assert defence_of(model(sv=3), True).changed([Change("x", "save", -1)]).save == 4


@pytest.mark.proves("modifiers", "cover", "ignores-cover", "psychic", "heavy", "plunging-fire")
@pytest.mark.parametrize(
    ("made", "needs"),
    [
        (attack(gun(), skill=1), 2),
        (attack(gun(), skill=-1), 4),
        (attack(gun(), hit=(-1, -1)), 4),
        (attack(gun(skill=4), hit=(1, 1)), 3),
        (attack(gun(skill=2), hit=1), 2),
        (attack(gun(), "cover", hit=-2), 5),
        (attack(gun(), "cover", cover=0), 4),
        (attack(gun(skill=6), "cover", hit=1), 5),
        (attack(blade(), "cover"), 3),
        (attack(gun("IGNORES COVER"), "cover", cover=0), 3),
        (attack(gun("PSYCHIC"), "cover", hit=(1, -1)), 2),
        (attack(gun("HEAVY"), "stationary"), 2),
        (attack(gun(), "stationary"), 3),
        (attack(gun(), "plunging-fire", "cover"), 3),
    ],
)
def test_what_a_hit_needs(made, needs):
    assert made.hit.needs == needs


@pytest.mark.proves("hit-rolls", "snap-shooting")
def test_a_lowered_critical_hits_below_the_weapons_skill_except_when_snap_shooting():
    assert attack(gun(skill=5), critical_hit=4).hit.needs == 4
    snap = attack(gun(skill=2), "snap-shooting", critical_hit=4, hit=1).hit
    assert (snap.needs, snap.critical) == (6, 6)


@pytest.mark.proves("indirect-fire", "indirect-shooting")
def test_indirect_shots_need_a_six_or_a_four_if_spotted_and_their_target_has_cover():
    mortar = gun("INDIRECT FIRE", skill=2)
    assert attack(mortar, "indirect-shooting").hit.needs == 6
    assert attack(mortar, "indirect-shooting", "spotted").hit.needs == 4
    assert attack(gun("INDIRECT FIRE", skill=4), "indirect-shooting", "spotted").hit.needs == 5
    assert attack(gun(skill=2), "indirect-shooting").hit.needs == 2


@pytest.mark.proves("engaged-monsters", "close-quarters")
def test_only_close_quarters_shots_between_engaged_units_escape_the_penalty():
    assert attack(gun(), "engaged", "point-blank").hit.needs == 4
    assert attack(gun("PISTOL"), "engaged", "point-blank").hit.needs == 3
    assert attack(gun("PISTOL"), "engaged").hit.needs == 4


@pytest.mark.proves("lance", "anti")
def test_lance_and_the_best_anti_help_the_wound_roll():
    assert attack(blade("LANCE"), "charged").wound(4).needs == 3
    check = attack(gun("ANTI-VEHICLE 4+", "ANTI-VEHICLE 3+", "ANTI-FLY 2+"), target="VEHICLE").wound(12)
    assert (check.needs, check.critical) == (3, 3)
    assert attack(gun("ANTI-NON-VEHICLE 2+")).wound(4).critical == 2


@pytest.mark.proves("select-weapons", "extra-attacks", "close-quarters")
def test_a_model_uses_the_best_weapons_that_it_may_use_together():
    def used(bearer, melee):
        return [
            (n, p.name) for n, p in chosen_weapons(bearer, melee, Situation(), [defence_of(model(), True)])
        ]

    assert used(model(blade(), blade(a=3), blade("EXTRA ATTACKS"), gun()), True) == [(1, ""), (2, "")]
    guns = (gun("PISTOL"), gun(a=2), gun())
    assert used(model(*guns), False) == [(1, ""), (2, "")]
    assert len(used(model(*guns, has="VEHICLE"), False)) == 3
    plain = gun().profiles[0]
    hunter = type(plain)("Hunter", 24, plain.attacks, 2, 12, -4, plain.damage, hunts=("VEHICLE",))
    assert used(model(Weapon("Gun", (hunter, plain))), False) == [(0, "")]


@pytest.mark.parametrize(
    "text", ["SUSTAINED HITS D3", "ANTI-NON-MONSTER/VEHICLE 4+", "BLAST", "BLAST 2", "LETHAL HITS: VEHICLE"]
)
def test_an_ability_is_printed_as_it_was_read_whatever_its_case(text):
    assert printed(weapon_ability(f"[{text.lower()}]")) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("LETHAL HIT", "Did you mean"),
        ("MELTA", "needs a number"),
        ("HEAVY 2", "takes no"),
        ("ANTI-FLY", "a roll"),
        ("MELTA 999", "limit"),
    ],
)
def test_a_wrong_ability_says_why(text, message):
    with pytest.raises(InputError, match=message):
        weapon_ability(text)
