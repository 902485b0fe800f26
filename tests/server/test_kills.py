from random import Random

from tests.server.killing import kill_during_play


def test_no_acknowledged_answer_is_lost_when_the_server_is_killed(tmp_path):
    assert max(kill_during_play(tmp_path, kills=3, random=Random(1))) >= 9
