"""Plays attacks between typed-in units through the real generators, with no table."""

from random import Random

from wartable.dice import Dice
from wartable.engine.decisions import PASS, Answer
from wartable.engine.flow import Roll
from wartable.engine.question import Question
from wartable.games.wh40k.attacks.sequence import Shot, resolve
from wartable.games.wh40k.game import GAME
from wartable.games.wh40k.keywords import keywords
from wartable.games.wh40k.printed import weapon_ability
from wartable.games.wh40k.profiles import (
    Ability,
    Army,
    Characteristics,
    Miniature,
    Recruit,
    Shape,
    Weapon,
    WeaponProfile,
)
from wartable.games.wh40k.state import Setup


def gun(*abilities, a=1, skill=3, s=4, ap=0, d=1, range=24, name="Gun"):
    profile = WeaponProfile(
        "", range, Dice.parse(a), skill, s, ap, Dice.parse(d), tuple(map(weapon_ability, abilities))
    )
    return Weapon(name, (profile,))


def blade(*abilities, name="Blade", **numbers):
    return gun(*abilities, range=0, name=name, **numbers)


def model(
    *weapons,
    name="Trooper",
    m=6,
    t=4,
    sv=3,
    w=1,
    ld=6,
    oc=1,
    inv=7,
    has="INFANTRY",
    base=1.0,
    height=1.5,
    **core,
):
    """Each of `core` is a core ability, with its X or True."""
    abilities = tuple(
        Ability(rule.replace("_", "-"), None if x is True else Dice.parse(x)) for rule, x in core.items()
    )
    own = Characteristics(m, t, sv, w, ld, oc, inv, inv)
    return Miniature(
        name, own, Shape(base, base, height), keywords(has.split(", ")), weapons, abilities=abilities
    )


def hero(*weapons, name="Hero", has="INFANTRY, CHARACTER", w=4, **numbers):
    return model(*weapons, name=name, has=has, w=w, **numbers)


def recruits(squad, *leaders, at=0, **more):
    """A bodyguard that will be the army's recruit number `at`, and its leaders."""
    led = (Recruit("", "", each.name, 50, (each,), attached_to=at) for each in leaders)
    return (Recruit("", "", squad[0].name, 100, tuple(squad), **more), *led)


class Firing:
    """Every weapon of `attackers` attacks one unit."""

    def __init__(self, attackers, squad, *leaders, facts=(), changes=()):
        armies = tuple(
            Army(name, "", "incursion", some)
            for name, some in (("A", recruits(attackers)), ("B", recruits(squad, *leaders)))
        )
        setup = Setup(scenario="", sides=("A", "B"), armies=armies)
        self.origin, self.facts = GAME.begin(setup), frozenset(facts)

    def run(self, dice, answers=()):
        """`dice` is a seeded Random, or the faces of each roll in turn.

        Other questions get the usual answer.
        """
        play = self.play = self.origin.at(self.origin.state.copy())
        attacker, self.target = play.state.units
        self.attacker, self.rolls, self.asked = attacker, [], []
        shots = [
            Shot(each, n, weapon.profiles[0], self.target, self.facts)
            for each in play.models(attacker)
            for n, weapon in enumerate(play.miniature(each).weapons)
        ]
        script, answers = None if isinstance(dice, Random) else list(dice), list(answers)
        flow, reply = resolve(play, attacker, shots), None
        while True:
            try:
                wanted = flow.send(reply)
            except StopIteration:
                assert not script and not answers, "dice or answers were left over"
                return self
            if isinstance(wanted, Roll):
                self.rolls.append((wanted.rule, wanted.count))
                reply = tuple(
                    dice.choices(range(1, 7), k=wanted.count)
                    if script is None
                    else map(int, str(script.pop(0)))
                )
                assert len(reply) == wanted.count, wanted
            else:
                reply = self._answer(Question(wanted), answers)

    def _answer(self, question, answers):
        self.asked.append(question.ask.rule)
        if answers and answers[0] in question.offers:
            return question.accept(Answer(answers.pop(0)))
        return question.accept(
            Answer(next(iter(question.offers)) if question.ask.window == "precision" else PASS)
        )

    def wounds(self, unit=None):
        return [self.play.model(id).wounds for id in (unit or self.target).models]

    @property
    def slain(self):
        return self.wounds().count(0)
