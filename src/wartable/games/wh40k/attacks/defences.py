"""A model as the target of attacks, and the order in which a unit's models take them (05.03)."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from wartable.games.wh40k.attacks.changes import Change, best, modified, net, on
from wartable.games.wh40k.keywords import Keywords
from wartable.games.wh40k.profiles import NO_SAVE, Miniature


class Defence(Struct, frozen=True):
    """A roll of `NO_SAVE` or more never passes."""

    toughness: int
    save: int
    wounds: int
    invulnerable_ranged: int = NO_SAVE
    invulnerable_melee: int = NO_SAVE
    feel_no_pain: int = NO_SAVE
    mortal_feel_no_pain: int = NO_SAVE
    character: bool = False
    bodyguard: bool = True
    keywords: Keywords = frozenset()
    damage: tuple[Change, ...] = ()  # to attacks on this model alone
    psychic_feel_no_pain: int = NO_SAVE

    def pain_needs(self, mortal: bool, psychic: bool) -> int:
        """Its best Feel No Pain against such a wound."""
        needs = self.mortal_feel_no_pain if mortal else self.feel_no_pain
        return min(needs, self.psychic_feel_no_pain) if psychic else needs

    def felt(self, mortal: bool, psychic: bool) -> float:
        """The share of such wounds that get past its Feel No Pain."""
        return min(1, (self.pain_needs(mortal, psychic) - 1) / 6)

    def changed(self, changes: Sequence[Change]) -> "Defence":
        if not changes:
            return self
        feel_no_pain = best("feel-no-pain", self.feel_no_pain, changes)
        return Defence(
            modified(self.toughness, on("toughness", changes)),
            max(2, self.save - net(on("save", changes))),
            self.wounds,
            best("invulnerable", self.invulnerable_ranged, changes),
            best("invulnerable", self.invulnerable_melee, changes),
            feel_no_pain,
            best("mortal-feel-no-pain", min(feel_no_pain, self.mortal_feel_no_pain), changes),
            self.character,
            self.bodyguard,
            self.keywords,
            self.damage,
            best("psychic-feel-no-pain", self.psychic_feel_no_pain, changes),
        )

    @property
    def group(self) -> tuple[int, int, int, int]:
        """Models other than CHARACTERs that are equal in this form one allocation group."""
        return self.wounds, self.save, self.invulnerable_ranged, self.invulnerable_melee


def defence_of(model: Miniature, bodyguard: bool) -> Defence:
    own = model.characteristics
    feel_no_pain = min(
        (a.x.plus for a in model.abilities if a.rule == "feel-no-pain" and a.x), default=NO_SAVE
    )
    return Defence(
        own.toughness,
        own.save,
        own.wounds,
        own.invulnerable_ranged,
        own.invulnerable_melee,
        feel_no_pain,
        feel_no_pain,
        "CHARACTER" in model.keywords,
        bodyguard,
        model.keywords,
    )


def toughness_of(living: Iterable[Defence]) -> int:
    """05.02.01."""
    return max((model.bodyguard, model.toughness) for model in living)[1]


def allocation_groups(models: Sequence[Defence], hurt: Iterable[int] = ()) -> list[list[list[int]]]:
    """Four tiers, each of groups of places in `models`.

    The defender may reorder groups only within a tier.
    """
    wounded = set(hurt)
    groups: dict[object, list[int]] = {}
    for n, model in enumerate(models):
        groups.setdefault(n if model.character else model.group, []).append(n)
    tiers: list[list[list[int]]] = [[], [], [], []]
    for group in groups.values():
        tiers[2 * models[group[0]].character + wounded.isdisjoint(group)].append(group)
    return tiers
