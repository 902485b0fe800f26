"""The sample factions, the ready armies, and what they cost."""

from itertools import combinations_with_replacement
from math import sqrt
from typing import get_args

import pytest
from msgspec import structs

from wartable.games.damocles.armies import ART, BUILT_IN, catalogue, check, muster
from wartable.games.damocles.armies.costs import Valuer, worth
from wartable.games.damocles.armies.factions import SAMPLES, listed
from wartable.games.damocles.armies.reading import Reader
from wartable.games.damocles.content import SPECIAL
from wartable.games.damocles.house import read_house
from wartable.games.damocles.profiles import MM_TO_THE_INCH, Category, Keyword, Profile, Weapon

HOUSE = read_house(None)
SIZES = ("small", "medium", "large")
VALUER = Valuer(SPECIAL)


def recruits(id, lenient=False):
    return muster((BUILT_IN[id], BUILT_IN[id]), HOUSE, lenient=lenient)[0][0].recruits


def test_the_tutorials_squads_are_as_the_book_plays_them():
    (apintas,), (obakinos,) = (recruits(id, lenient=True) for id in ("apintas", "obakinos"))
    javelins = Weapon("Javelins", 1, range=6, rules={"throwing-weapon": 1, "heavy-wound": 1})
    spears, cleavers = Weapon("Spears", 1, -1, -1, rank=1), Weapon("Cleavers", 2, -1, -1, rank=3)
    assert apintas.profile == Profile(
        "Apintas", "infantry", 5, 5, 5, 3, 7, 8, weapons=(javelins, spears), icon="spear"
    )
    rules = {"rage": 1, "smoke-bombs": 1}
    assert obakinos.profile == Profile(
        "Obakinos", "infantry", 6, 5, 5, 4, 8, 6, 6, 6, weapons=(cleavers,), rules=rules, icon="axe"
    )
    assert {(r.points, r.groups, r.general) for r in (apintas, obakinos)} == {(100, 1, False)}


@pytest.mark.parametrize("id", ["apintas", "obakinos"])
def test_a_tutorial_squad_is_no_legal_army_and_says_why(id):
    (problem,) = check(BUILT_IN[id], HOUSE).problems
    assert "are for the tutorial" in problem


def test_each_sample_faction_has_eight_entries_and_characters_to_lead_it():
    factions = [entries for name, entries in catalogue().items() if name not in ("Apintas", "Obakinos")]
    assert len(factions) == 4
    for entries in factions:
        characters = [profile for profile in entries.values() if "character" in profile.keywords]
        assert len(entries) >= 8
        assert len(characters) >= 2
        assert any("leader" in profile.keywords for profile in characters)


@pytest.mark.parametrize("size", SIZES)
def test_ready_armies_of_one_size_are_legal_and_even_and_give_that_battlefield(size):
    ids = [f"{faction}-{size}" for faction in SAMPLES]
    checks = [check(BUILT_IN[id], HOUSE) for id in ids]
    assert [(c.problems, "Unofficial" in c.summary) for c in checks] == [((), True)] * 4
    assert max(c.points for c in checks) <= 1.02 * min(c.points for c in checks)
    for pair in combinations_with_replacement([sum(r.size for r in recruits(id)) for id in ids], 2):
        assert SIZES[sum(sum(pair) > most for most in HOUSE.battlefields)] == size


@pytest.mark.parametrize("faction", SAMPLES)
def test_a_small_army_fits_its_zone_in_two_ranks(faction):
    units = recruits(f"{faction}-small")
    bases = [
        (HOUSE.trays[r.groups - 1],) * 2
        if r.profile.is_group
        else [mm / MM_TO_THE_INCH for mm in r.profile.base]
        for r in units
    ]
    ranks = [0.0, 0.0]
    for width, _ in sorted(bases, key=max, reverse=True):
        ranks[ranks.index(min(ranks))] += width
    assert 10 <= len(units) <= 12
    assert max(ranks) <= 24
    assert 2 * max(length for _, length in bases) <= HOUSE.zone_depth


def test_the_ready_armies_field_everything_that_the_rules_know():
    fielded = [r for faction in SAMPLES for size in SIZES for r in recruits(f"{faction}-{size}")]
    profiles = [r.profile for r in fielded]
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    assert {p.category for p in profiles} == set(get_args(Category))
    assert {word for p in profiles for word in p.keywords} == set(get_args(Keyword))
    assert {id for held in (*profiles, *weapons) for id in held.rules} == set(SPECIAL)
    assert {p.category for p in profiles if "skirmisher" in p.keywords} == {"infantry", "rider"}
    wanted = {
        "two Gs": any(p.far_dodge for p in profiles),
        "two Ts": any(p.far_toughness for p in profiles),
        "two Bs": any(p.control for p in profiles),
        "two Ss": any(w.impact for w in weapons),
        "an oval": any(p.base[0] < p.base[1] and not p.is_group for p in profiles),
        "a save": any(p.save for p in profiles),
        "riders who dismount": any(r.on_foot and not r.mount for r in fielded),
        "monstrous mounts": any(r.mount for r in fielded),
        "a squad of large monsters": any(p.is_large and p.is_group for p in profiles),
        "a secondary weapon": any(w.secondary for w in weapons),
        "a weapon to reload": any(w.range and w.attacks == 0.5 for w in weapons),
        "two weapons to bombard with": any({48, 36} <= {w.range for w in p.weapons} for p in profiles),
    }
    assert [name for name, found in wanted.items() if not found] == []


def test_there_is_an_icon_for_every_category_and_token():
    tokens = "move charge shoot melee wound exalted exhausted encircled general line column square triangle"
    assert {*get_args(Category), *tokens.split(), "skill", "reserve", "fallen", "vp"} <= set(ART)


@pytest.mark.proves("cost")
def test_the_formula_gives_the_books_figures():
    assert [worth(*scores) for scores in ((1, 1), (4, 1), (2, 2), (1, 4), (4, 4))] == [1, 2, 2, 2, 4]
    assert round(worth(7, 1), 2) == 2.65
    two_options = worth(1, 1) + 2 * (worth(4, 1) - worth(1, 1))
    assert two_options == 3 > worth(7, 1)


@pytest.mark.proves("cost")
def test_the_scores_of_the_apintas_are_as_worked_by_hand():
    apintas = catalogue()["Apintas"]["Apintas"]
    spears = 8 * (1 / 2 + 1 / 6 + 1 / 6) / 3  # needing 4, 6 and 6
    javelins = 8 * ((1 / 3 + 5 / 36 + 5 / 36) / 3 + 1 / 36)  # needing 5, 7 and 7, with Heavy Wound
    defence = 24 / ((1 / 3 + 1 / 2 + 1 / 2) / 3)  # against dice needing 5, 4 and 4
    assert VALUER.attack(apintas) == pytest.approx(spears + javelins / 2)
    assert VALUER.defence(apintas) == pytest.approx(defence)
    assert VALUER.cost(apintas) == round(8 * sqrt((spears + javelins / 2) * defence * 5 / 6)) == 95


@pytest.mark.proves("cost")
def test_speed_and_saves_raise_a_cost_by_their_square_root():
    plain = Profile("Plain", "infantry", 6, 5, 5, 10, 8, 10, weapons=(Weapon("Sword", 4),))

    def ratio(**changes):
        return VALUER.cost(structs.replace(plain, **changes)) / VALUER.cost(plain)

    assert (ratio(move=24), ratio(save=6)) == pytest.approx((2, 2), abs=0.01)
    assert ratio(move=0) == ratio(move=3) < 1


def test_the_sample_factions_are_priced_near_the_formula():
    reader = Reader(SPECIAL)
    for entry in (item.entry for item in listed().values() if item.unofficial):
        assert entry.points == pytest.approx(reader.suggested(entry.entity), rel=0.3), entry.name
        # An option costs more where the formula ignores what it does.
        assert all(o.points >= max(1, reader.suggested(entry.entity, o)) for o in entry.options), entry.name
