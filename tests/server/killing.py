"""Kills the real server during play, and checks that it has kept every answer that it acknowledged."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.server.sitter import friends, key_header
from tests.serving import Server
from wartable.server.store import Store


class Pair:
    """Two friends who play as fast as they can, and start again when a game ends."""

    def __init__(self, http, game):
        scenario = game["scenarios"][0]
        self.terms = {"game": game["id"], "scenario": scenario["id"], "armies": scenario["armies"]}
        self.http = http
        self.answered = threading.Event()
        self.total = 0
        self.start()

    def start(self):
        self.seats = friends(self.http, **self.terms)
        self.acknowledged = []

    def play(self):
        with suppress(httpx.TransportError):
            while (asked := self.seats[0].catch_up().now["asked"]) is not None:
                player = self.seats[asked].catch_up()
                answer = player.post("suggestion").raise_for_status().json()["answer"]
                player.send("answer", answer=answer)
                self.acknowledged.append((asked, answer["option"]))
                self.total += 1
                self.answered.set()

    def check(self, store):
        """Reads the database, as a download leaves out secret answers."""
        is_over = self.seats[0].stored()["outcome"]
        stored, *_ = store.load_match(self.seats[0].path.rsplit("/")[-1])
        inputs = (entry for step in (*stored.steps, stored.position.unfinished) for entry in step.inputs)
        kept = [(entry.seat, entry.answer.option) for entry in inputs if entry.by == "seat"]
        # One more may have been stored just before its reply was cut off.
        assert self.acknowledged in (kept, kept[:-1]), f"{self.terms['game']} lost an answer"
        self.acknowledged = kept
        if is_over:
            self.start()


def kill_during_play(data, kills, random):
    """After each kill, yields how many answers have been acknowledged so far."""
    server = Server(data)
    http = httpx.Client(base_url=server.url, headers=key_header(), trust_env=False, timeout=300)
    try:
        pairs = [Pair(http, game) for game in http.get("/api/internal/games").json()]
        for _ in range(kills):
            with ThreadPoolExecutor(len(pairs)) as pool:
                plays = [pool.submit(pair.play) for pair in pairs]
                for pair, play in zip(pairs, plays, strict=True):
                    while not (pair.answered.wait(0.1) or play.done()):
                        pass
                time.sleep(random.uniform(0, 0.4))
                server.kill()
                for play in plays:
                    play.result()
            server.revive()
            with closing(Store(data)) as store:
                for pair in pairs:
                    pair.check(store)
                    pair.answered.clear()
            yield sum(pair.total for pair in pairs)
    finally:
        http.close()
        server.kill()
