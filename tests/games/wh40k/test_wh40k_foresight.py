"""What `search` sees and does in Warhammer 40,000."""

from random import Random

from tests.games.wh40k.attacking import blade, gun, model
from tests.games.wh40k.battles import Battle, site, unit
from wartable.games.wh40k.foresight import FORESIGHT


def ours(battle):
    return FORESIGHT.measures(battle.play)[0]


def test_an_objective_is_less_safe_under_the_enemys_guns():
    def holding(guns_at):
        guns = unit([model(gun(a=4, s=8, ap=-2, range=12))] * 3, (guns_at, 20))
        sides = ({"primary": "battlefield-dominance"},) * 2
        return ours(Battle(unit([model()] * 3, (10, 20)), guns, sites=[site("here", 10, 20)], sides=sides))

    far, near = holding(55), holding(24)
    assert far["objectives"] == near["objectives"] > far["safe objectives"] > 1.5 * near["safe objectives"]


def test_an_action_counts_once_a_unit_is_placed_to_start_it():
    def tasks(x):
        sides = ({"primary": "meatgrinder", "hand": ("cleanse",)}, {})
        return ours(Battle(unit(None, (x, 20)), sites=[site("there", 30, 20)], sides=sides))["tasks to come"]

    assert (tasks(10), tasks(30)) == (0, 2)


def test_each_target_of_a_charge_is_weighed_and_so_is_staying_put():
    theirs = [unit(None, (26, 20)), unit(None, (14, 20))]
    battle = Battle(unit(model(blade()), (20, 20)), theirs, "charge").pick("a1").roll(44)
    found = [each.answer.option for each in battle.match.view().alternatives()]
    assert sorted(found) == sorted(battle.options)
    assert len(found) == 3


def test_a_move_is_followed_until_both_sides_have_scored_what_it_leaves_them():
    sides = ({"primary": "meatgrinder", "hand": ("centre-ground",)}, {"primary": "meatgrinder"})
    view = Battle(unit(None, (25, 25)), sites=[site("theirs", 57, 41)], sides=sides).pick("a1").match.view()
    ahead, judged = view.lookahead(Random(0)), []
    ahead._judged = lambda play: judged.append(play.state) or 0.5
    ahead.chance([view.suggest(Random(0)).answer], future=0)
    assert [[side.vp for side in state.sides] for state in judged] == [[5, 4]]
