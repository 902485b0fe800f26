import pytest

from benchmarks.self_play import GROUNDS, play, scaled
from benchmarks.tune_quick import causes
from wartable.games.deadgods.tactics import ground


@pytest.mark.parametrize("game", GROUNDS)
def test_every_weight_that_is_tuned_is_still_in_the_tactics(game):
    with scaled(game, dict.fromkeys(GROUNDS[game].weights.split(), 2.0)):
        pass
    with pytest.raises(AttributeError), scaled(game, {GROUNDS[game].weights.split()[0] + "S": 2.0}):
        pass


def test_weights_are_put_back_and_a_game_gives_the_causes_of_its_result():
    caution = ground.CAUTION
    with scaled("deadgods", {"ground.CAUTION": 2.0}):
        assert 2 * caution == ground.CAUTION
    played = play("deadgods", seed=3)
    result, found = causes(played)
    assert (result, ground.CAUTION) == (1 - played.match.winner, caution)
    assert found.items() > played.signs.items()
    assert found["dice activation"] != 0
