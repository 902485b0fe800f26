"""Attackers against targets, with the numbers that the battle's own rules give them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from wartable.engine.names import fold
from wartable.engine.rules import Rule
from wartable.games.wh40k.abilities.holding import holds, own_changes
from wartable.games.wh40k.attacks.changes import OUT_OF_PHASE, Change, Situation
from wartable.games.wh40k.attacks.defences import Defence
from wartable.games.wh40k.attacks.estimates import chosen_weapons
from wartable.games.wh40k.attacks.situations import defence, situation
from wartable.games.wh40k.attacks.wounds import HAZARD_NEEDS
from wartable.games.wh40k.keywords import fits_any, is_big
from wartable.games.wh40k.odds import queries
from wartable.games.wh40k.odds.exact import Pool
from wartable.games.wh40k.odds.queries import SituationQuery
from wartable.games.wh40k.odds.sides import Attacker, Defender
from wartable.games.wh40k.odds.tableless import Switches, Tableless
from wartable.games.wh40k.own.reading import index_entry
from wartable.games.wh40k.profiles import Manual, Weapon, WeaponProfile
from wartable.games.wh40k.state import Model, Phase, Unit

# The core stratagems with which an attacker could add mortal wounds, and the keywords that it needs.
_CORE_HARM: Final = {"explosives": ("GRENADES", "EXPLOSIVES"), "crushing-impact": ("MONSTER", "VEHICLE")}

# Some number of one weapon's profile, with a model that stands for those that carry it.
_Armed = tuple[Model, Weapon, WeaponProfile, int]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for owner, name in dict.fromkeys(pairs):
        found.setdefault(owner, []).append(name)
    return found


class Contest:
    """`active` has the names of each side's toggles that are on.

    Only once the pools have been asked for is it known which toggles matter, and what was applied.
    """

    def __init__(
        self,
        attackers: Sequence[Attacker],
        defenders: Sequence[Defender],
        query: SituationQuery,
        active: Sequence[Iterable[str]],
    ) -> None:
        self.attackers, self.defenders = attackers, defenders
        self.switches = Switches([set(map(fold, names)) for names in active])
        self._query, self._given = query, queries.situation_of(query)
        guns: Phase = "movement" if query.snap_shooting else "shooting"  # Fire Overwatch
        phases: set[Phase] = {"fight" if melee else guns for each in attackers for melee in each.kinds}
        sides = ([each.as_party() for each in attackers], [each.as_party() for each in defenders])
        self._play = play = Tableless(sides, phases, self.switches)
        play.given = self._given.changes
        everyone: list[Attacker | Defender] = [*attackers, *defenders]
        self._units = dict(zip(everyone, play.state.units, strict=True))
        self._applied: dict[str, None] = {}
        self._manual: dict[str, None] = {}
        self.models = {each: self._defences(each) for each in defenders}

    def pools(self, attacker: Attacker, defender: Defender) -> dict[str, Pool]:
        """By name. Models with the same weapon share a pool unless a rule tells them apart."""
        unit, target = self._units[attacker], self._units[defender]
        armed = (
            self._best(attacker, defender) if attacker.given is None else self._picked(unit, attacker.given)
        )
        pools: dict[str, Pool] = {}
        for model, weapon, profile, count in armed:
            now = self._situation(model, weapon, profile, target)
            self._note(now.changes)
            self._manual |= dict.fromkeys(profile.manual)
            title = weapon.titled(profile)
            names = (title, f"{title} ({self._play.miniature(model).name})", f"{title} ({len(pools) + 1})")
            name = next(
                n for n in names if n not in pools or (pools[n].profile, pools[n].situation) == (profile, now)
            )
            had = pools[name].count if name in pools else 0
            pools[name] = Pool(profile, had + count, now, self._query.lethal_hits, self._query.precision)
        return pools

    def hazard(self, attacker: Attacker, pools: Iterable[Pool]) -> float:
        """The mean mortal wounds that its HAZARDOUS weapons deal it, before any Feel No Pain."""
        rolls = sum(pool.count for pool in pools if pool.holds("hazardous"))
        if not rolls:
            return 0.0
        each = 3 if all(is_big(model.keywords) for model in attacker.as_party().models) else 1
        return rolls * each * (HAZARD_NEEDS - 1) / 6

    def own_rules(self) -> tuple[Rule, ...]:
        return tuple(map(index_entry, self._play.declared.values()))

    def applied(self) -> dict[str, str]:
        """Names, by id."""
        return {rule: self._play.name_of(rule) for rule in self._applied}

    def manual(self) -> dict[str, list[str]]:
        """The names of the rules that no battle applies either, by whose they are."""
        pairs = [(owner, rule.name) for owner, manual, _ in self._owners() for rule in manual]
        return _grouped((*pairs, *(("Weapons", name) for name in self._manual)))

    def uncounted(self) -> dict[str, list[str]]:
        """The same for enforced rules that act by themselves, as mortal wounds do."""
        play = self._play
        pairs = [
            (owner, id) for owner, _, ids in self._owners() for id in ids if id in play.rulebook.left_out
        ]
        for attacker in self.attackers:
            held = play.keywords(self._units[attacker])
            pairs += (("Core stratagems", id) for id, needs in _CORE_HARM.items() if fits_any(held, needs))
        for defender in self.defenders:
            abilities = (ability.rule for model in defender.as_party().models for ability in model.abilities)
            pairs += ((defender.name, id) for id in abilities if id == "deadly-demise")
        return _grouped((owner, play.name_of(id)) for owner, id in pairs)

    def _owners(self) -> Iterator[tuple[str, tuple[Manual, ...], tuple[str, ...]]]:
        """Each datasheet and army, with its manual and its enforced rules."""
        for party in filter(None, (each.party for each in self._units)):
            for each in party.recruits:
                yield (
                    each.name,
                    each.manual,
                    (*each.rules, *(id for model in each.models for id in model.rules)),
                )
            yield party.army, party.manual, party.rules

    def _note(self, changes: Iterable[Change]) -> None:
        self._applied |= {c.rule: None for c in changes if c.rule in self._play.rulebook.altering}

    def _defences(self, defender: Defender) -> list[Defence]:
        """A champion, who is listed first, is the last of its squad to fall."""
        play = self._play
        models = sorted(play.models(self._units[defender]), key=lambda model: (model.recruit, -model.number))
        for model in models:
            self._note(own_changes(play, model))
        if defender.party:
            return queries.changed([defence(play, model) for model in models], self._given.changes)
        return queries.changed(defender.typed, (*own_changes(play, models[0]), *self._given.changes))

    def _situation(self, model: Model, weapon: Weapon, profile: WeaponProfile, target: Unit) -> Situation:
        facts = self._given.facts
        if not profile.is_melee and self._is_out_of_phase(self._play.unit(model.unit)):
            facts |= {OUT_OF_PHASE}
        found = situation(self._play, model, weapon.name, profile, target, facts)
        return Situation(found.facts, self._given.changes + found.changes) if self._given.changes else found

    def _is_out_of_phase(self, unit: Unit) -> bool:
        play = self._play
        return play.cached(
            (OUT_OF_PHASE, unit.id),
            lambda: any(holds(play, unit, gift.grants) for gift in play.rulebook.gifts if gift.out_of_phase),
        )

    def _kinds(self, unit: Unit) -> Counter[str]:
        """How many models are like each that is the first of its kind."""
        firsts: dict[object, str] = {}
        play = self._play
        return Counter(firsts.setdefault((m.recruit, play.miniature(m)), m.id) for m in play.models(unit))

    def _best(self, attacker: Attacker, defender: Defender) -> Iterator[_Armed]:
        """Each model's best weapons and profiles, judged with the rules that all of them have."""
        play, unit, target = self._play, self._units[attacker], self._units[defender]
        for id, count in play.cached(("kinds", unit.id), lambda: self._kinds(unit)).items():
            model = play.model(id)
            kind = play.miniature(model)
            each = [
                self._situation(model, weapon, profile, target)
                for weapon in kind.weapons
                for profile in weapon.profiles
                if profile.is_melee == attacker.melee
            ]
            if not each:
                continue
            shared = tuple(c for c in each[0].changes if all(c in other.changes for other in each[1:]))
            together = [kind]
            if any(c.ability and c.ability.rule == "close-quarters" for c in shared):
                together = [replace(kind, weapons=(weapon,)) for weapon in kind.weapons]
            for some in together:
                chosen = chosen_weapons(
                    some, attacker.melee, Situation(each[0].facts, shared), self.models[defender]
                )
                yield from ((model, some.weapons[place], profile, count) for place, profile in chosen)

    def _picked(self, unit: Unit, given: dict[str, Pool]) -> Iterator[_Armed]:
        """Each goes to a model that carries it, and any that are over go to the bodyguard."""
        play = self._play
        models = play.models(unit)
        for name, pool in given.items():
            carried = [
                (model, weapon)
                for model in models
                for weapon in play.miniature(model).weapons
                if pool.profile in weapon.profiles and name.startswith(weapon.name)
            ]
            yield from ((model, weapon, pool.profile, 1) for model, weapon in carried[: pool.count])
            if (over := pool.count - len(carried)) > 0:
                model, weapon = (
                    carried[0] if carried else (models[0], Weapon(name.partition(" – ")[0], (pool.profile,)))
                )
                yield model, weapon, pool.profile, over
