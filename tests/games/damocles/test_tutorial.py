"""The book's first battle. Its totals and scores are the book's; most of the single dice are ours."""

import pytest

import wartable
from tests.games.damocles.arrange import Battle
from wartable.engine.scene import Notice
from wartable.games.damocles.combat.aiming import shots_left
from wartable.games.damocles.combat.wounds import condition
from wartable.games.damocles.fighters import CONDITIONS
from wartable.games.damocles.ground import gap

APINTAS, OBAKINOS = 0, 1


class FirstBattle(Battle):
    def stands(self):
        return [(self[id].wounds, CONDITIONS[condition(self.play, self[id])]) for id in ("a1", "b1")]

    def gap(self):
        return round(gap(self.play, self["a1"], self["b1"]), 6)

    def javelins(self):
        profile = self.play.profile(self["a1"])
        return shots_left(self.play, self["a1"], next(weapon for weapon in profile.weapons if weapon.range))

    def initiative(self, seat):
        assert self.asking == (0, "initiative")
        return self.roll(1 + (seat == 0)).roll(1 + (seat == 1))

    def advance(self, id, inches):
        x, y = self[id].at
        return self.pick(id).do("move", (x, y + inches * (1 if id == "b1" else -1)))

    def throw(self, needs, dice, improved):
        shot = next(id for id in self.pick("a1").options if id.startswith("shoot"))
        assert self.needs(shot) == needs
        return self.do(shot).roll(*dice).roll(*improved)

    def strike(self, seat, *dice):
        assert (self.asking, self.dice) == ((seat, "attack-roll"), len(dice))
        assert self.roll(*dice).events("attack-roll")[-1].working.needs == "needs 4+"
        return self

    def hold_until_dice(self):
        while "dice" not in self.options:
            self.hold()
        return self


@pytest.mark.proves("improved-roll", "throwing-weapon", "smoke-bombs", "heavy-wound", "rage", "decimated")
def test_the_first_battle_replays_step_by_step():
    battle = FirstBattle.of(wartable.new_match("damocles", scenario="tutorial", dice="manual"))
    assert battle.gap() == 22

    battle.initiative(OBAKINOS).hold().advance("b1", 6).advance("a1", 5)
    assert battle.gap() == 11
    battle.throw("a 6, then 2+", (6, 6, 5, 4, 3, 2, 1, 5), (2, 1))
    assert (battle["b1"].wounds, battle.javelins()) == (23, 2)

    battle.initiative(APINTAS).pick("b1").do("skill:smoke-bombs:b1")
    battle.advance("a1", 2).advance("b1", 6)
    assert battle.gap() == 3
    battle.throw("a 6, then 5+", (6, 6, 5, 5, 4, 3, 2, 1), (4, 1))
    assert (battle["b1"].wounds, battle.javelins()) == (23, 1)

    battle.initiative(OBAKINOS).pick("b1").do("charge:a1")
    assert battle.asking == (APINTAS, "reaction")
    battle.hold().hold()
    assert battle.gap() == 0
    battle.throw("a 6, then 2+", (6, 6, 5, 4, 3, 3, 2, 1), (6, 1))
    assert (battle["b1"].wounds, battle.javelins(), battle["a1"].exhausted) == (21, 0, False)
    battle.strike(APINTAS, 6, 5, 4, 4, 3, 2, 2, 1)
    assert battle.stands() == [(24, "Stable"), (17, "Shaken")]
    assert (battle.asking, battle.dice) == ((APINTAS, "rout-roll"), 1)
    battle.roll(6).strike(OBAKINOS, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1)
    assert (battle.asking, battle.dice) == ((OBAKINOS, "reroll"), 6)
    battle.roll(4, 3, 3, 2, 1, 1)
    assert battle.stands() == [(17, "Shaken"), (17, "Shaken")]
    assert (battle.asking, battle.dice) == ((OBAKINOS, "rout-roll"), 1)
    battle.roll(6)

    battle.hold_until_dice().initiative(APINTAS).hold_until_dice()
    battle.strike(APINTAS, 6, 5, 5, 4, 3, 2, 1, 1).strike(OBAKINOS, 6, 5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1)
    assert battle.stands() == [(13, "Shaken"), (13, "Shaken")]

    battle.hold_until_dice().initiative(APINTAS).hold_until_dice().strike(APINTAS, 5, 4, 3, 3, 2, 2, 1, 1)
    assert battle.stands() == [(13, "Shaken"), (11, "Destabilized")]
    assert (battle.asking, battle.dice) == ((APINTAS, "rout-roll"), 2)
    battle.roll(3, 3).strike(OBAKINOS, 6, 4, 3, 2, 2, 1)
    assert battle.stands() == [(11, "Destabilized"), (11, "Destabilized")]
    battle.roll(3, 4)
    assert (battle["a1"].where, battle.match.winner) == ("fled", OBAKINOS)


@pytest.mark.parametrize("bot", ["quick", "random"])
def test_there_is_advice_at_every_decision(bot):
    match, player = wartable.new_match("damocles", scenario="tutorial", seed=3), wartable.bot(bot, 3)
    while not match.over:
        assert [item for item in match.scene().items if isinstance(item, Notice) and item.kind == "advice"]
        match.apply(player.answer(match.view()))
