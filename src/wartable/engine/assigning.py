"""An offer to share a pool out, such as dice among targets."""

from random import Random

from wartable.engine.decisions import Answer, Bin, Option
from wartable.engine.errors import Refusal
from wartable.engine.flow import Offer
from wartable.engine.names import unknown


class Assigning(Offer):
    def __init__(self, id: str, label: str, rule: str, bins: tuple[Bin, ...], minor: bool = False) -> None:
        self.id, self.group, self.label, self.rule, self.bins, self.minor = (
            id,
            "assign",
            label,
            rule,
            bins,
            minor,
        )
        self.pool = sum(bin.usual for bin in bins)
        self.forced_alone = all(bin.low == bin.high for bin in bins)

    def describe(self) -> Option:
        return Option(
            self.id, self.label, self.rule, "assign", minor=self.minor, pool=self.pool, bins=self.bins
        )

    def complete(self, answer: Answer) -> Answer:
        return Answer(self.id, shares=answer.shares or tuple((bin.id, bin.usual) for bin in self.bins))

    def check(self, answer: Answer) -> Refusal | None:
        shares, known = dict(answer.shares), [bin.id for bin in self.bins]
        if stranger := next((id for id in shares if id not in known), None):
            return Refusal(self.rule, unknown(stranger, known, "share"))
        if len(shares) < len(answer.shares) or sum(shares.values()) != self.pool:
            return Refusal(self.rule, f"Give each its share once, so that they add up to {self.pool}.")
        for bin in self.bins:
            if not bin.low <= shares.get(bin.id, 0) <= bin.high:
                return Refusal(self.rule, f"{bin.label} must get from {bin.low} to {bin.high}.")
        return None

    def sample(self, random: Random) -> Answer:
        shares = {bin.id: bin.low for bin in self.bins}
        for _ in range(self.pool - sum(shares.values())):
            shares[random.choice([bin.id for bin in self.bins if shares[bin.id] < bin.high])] += 1
        return Answer(self.id, shares=tuple(shares.items()))
