"""Plays a game of squads as a person would: dragging units at objectives, and taking what is proposed."""

import math
import re
from collections import Counter, defaultdict

_READ = """() => {
    const place = (each) => each.getAttribute("transform").match(/-?[\\d.]+/g).slice(0, 2).map(Number);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const right = (each) => each.getBoundingClientRect().right;
    // The guard against double clicks would hold up a player as quick as this one.
    document.querySelector(".shield")?.remove();
    return {
        round: Number(document.querySelector('.clock [title^="Round:"] b')?.textContent ?? 0),
        phase: document.querySelector(".clock .chip").textContent,
        prompt: document.querySelector(".asked h2").textContent,
        options: all("[data-option]").map((one) => [one.dataset.option, one.querySelector("b").textContent]),
        models: all("[data-squad]").map((each) => [each.dataset.squad, each.dataset.piece, place(each)]),
        hidden: all(".goals .chip")
            .filter((each) => right(each) > right(each.parentNode) + 1)
            .map((each) => each.textContent),
        objectives: all(".marker:has(text)").map(place),
    };
}"""
# These come with a proposal that waits for Confirm.
_PROPOSED = re.compile(r"^Place | arrive\?| get out\?| may charge | consolidate\?| Where\?| by the wreck")


class Commander:
    def __init__(self, player):
        self.player = player
        self.inputs, self.drags = Counter(), 0
        self.phases, self.taken, self.hidden_cards = defaultdict(set), set(), set()

    def look(self):
        return self.player.page.evaluate(_READ)

    def middle(self, squad):
        places = [at for id, _, at in self.look()["models"] if id == squad]
        return tuple(sum(each) / len(places) for each in zip(*places, strict=True))

    def play_to_the_end(self):
        while self.player.wait():
            seen = self.look()
            self.phases[seen["round"]].add(seen["phase"])
            self.hidden_cards.update(seen["hidden"])
            self.player.answer(lambda seen=seen: self._act(seen))

    def _act(self, seen):
        player, options = self.player, dict(seen["options"])
        self.inputs[seen["round"]] += 1
        first = next(iter(options), "")
        standing = {f"unit:{squad}": model for squad, model, _ in seen["models"]}
        free = [
            id for id in options if id in standing and "Engaged" not in player.options(id).first.inner_text()
        ]
        if seen["prompt"] == "Move a unit." and free:
            self._march(seen, standing[free[0]])
        elif _PROPOSED.search(seen["prompt"]):
            self.taken.add(player.page.locator(".held b").inner_text())
            player.press("Confirm")
        else:
            if options.keys() & {"normal", "retreat", "escape"} or "reserves" in seen["prompt"]:
                first = "pass"
            self.taken.add(options[first])
            player.press(player.page.locator(f'[data-option="{first}"]'))

    def _march(self, seen, model):
        """One drag picks a unit and moves it, towards the nearest objective that is ahead of it."""
        player, (width, depth) = self.player, self.size()
        here = next(at for _, id, at in seen["models"] if id == model)
        goal = min(
            seen["objectives"], key=lambda at: math.dist(at, here) + math.dist(at, (width / 2, depth / 2))
        )
        if math.dist(goal, here) < 2:
            goal = (goal[0] + 2.5, goal[1])
        if player.touch and not self.drags:
            player.press("Show the whole table")
        self.drags += 1
        serial = player.dock.get_attribute("data-serial")

        def until_it_has_a_ghost():
            player.page.locator(f'.dock:not([data-serial="{serial}"]) .asked').wait_for()
            player.page.locator("[data-ghost]").first.wait_for(state="attached")
            self._picked = player.dock.get_attribute("data-serial")

        player.drag(player.piece(model), player.on_screen(*goal), until_it_has_a_ghost)
        player.wait(after=self._picked)

    def size(self):
        image = self.player.page.locator(".board image")
        return float(image.get_attribute("width")), float(image.get_attribute("height"))
