"""What the table and the cards show."""

import wartable
from wartable.engine.record import record_of


def shown(battle, id):
    (item,) = (each for each in battle.match.scene().items if each.id == id)
    return item


def test_the_first_battle_opens_on_a_table_of_its_own_size():
    match = wartable.new_match("wh40k", scenario="tutorial", seed=0)
    assert record_of(match).opening.size == match.scene().size != (60, 44)
