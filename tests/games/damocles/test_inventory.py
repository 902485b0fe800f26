"""The book has 409 headed rules. The files in inventory/ say, in book order, what has become of each."""

import tomllib
from pathlib import Path

from wartable.games.damocles.content import RULES

HEADINGS = 409
FILES = [
    tomllib.loads(path.read_text("utf-8")) for path in Path(__file__).with_name("inventory").glob("*.toml")
]
ROWS = {int(number): row for file in FILES for number, row in file.items()}


def test_every_heading_is_accounted_for_once():
    assert sorted(int(number) for file in FILES for number in file) == list(range(1, HEADINGS + 1))


def test_every_heading_is_an_enforced_rule_or_says_why_it_is_no_rule():
    """The suite that every game passes then asks for a test of each enforced rule."""
    enforced = {rule.id for rule in RULES if rule.status == "enforced"}
    unproved = {n for n, row in ROWS.items() if not (row.get("no_rule") or enforced & set(row["rules"]))}
    assert unproved == set()
    assert {id for row in ROWS.values() for id in row.get("rules", ()) if id not in RULES} == set()
