"""A 2,000-point battle in Chromium: `uv run python -m benchmarks.wh40k_browser`.

A squad of 20 is dragged round in circles, and then the battle is played on by its suggestions.
"""

import argparse
import math
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import wartable
from benchmarks.browser_latency import STOPWATCH
from tests.browser import chromium
from tests.browser.player import Player
from tests.serving import Server

FRAMES = """() => {
    window.frameGaps = [];
    performance.setResourceTimingBufferSize(10000);
    performance.clearResourceTimings();
    let last = performance.now();
    const tick = (now) => {
        frameGaps.push(now - last);
        last = now;
        if (!window.stopped) requestAnimationFrame(tick);
    };
    requestAnimationFrame((now) => tick((last = now)));
}"""
REQUESTS = """(end) => performance.getEntriesByType("resource")
    .filter(({ name }) => name.endsWith(end)).map(({ duration }) => duration)"""


def prepare(path: Path) -> str:
    """Saves a battle as a squad of 20 is about to move, and gives the id of one of its models."""
    match = wartable.new_match("wh40k", ("tyranids-2000", "death-guard-2000"), "strike-force", seed=1)
    bot = wartable.bot("quick")
    while True:
        view = match.view()
        models = [piece.id for piece in view.scene.pieces if piece.squad == view.decision.piece]
        if len(models) >= 20 and any(option.id == "normal" for option in view.decision.options):
            match.save(path)
            return models[0]
        match.apply(bot.answer(view))


def figures(name: str, times: list[float]) -> str:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return (
        f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f}, worst {max(times):.0f}, of {len(times)}"
    )


def drag_in_circles(player: Player, model: str) -> None:
    page, (x, y), radius = player.page, player.piece(model), 4 * player.scale()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + radius, y, steps=4)
    page.locator("[data-ghost]").first.wait_for(state="attached")
    page.evaluate(FRAMES)
    for step in range(300):
        page.mouse.move(x + radius * math.cos(step / 15), y + radius * math.sin(step / 15))
    print(
        figures("Frames while dragging", page.evaluate("() => { window.stopped = true; return frameGaps }"))
    )
    print(figures("The referee's formations", page.evaluate(REQUESTS, "/drag")))
    player.answer(page.mouse.up)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=150)
    args = parser.parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        record = Path(folder) / "battle.json"
        model, server = prepare(record), Server(Path(folder) / "data")
        try:
            player = Player(chromium.launch(playwright).new_page(base_url=server.url, **chromium.LAPTOP))
            player.open_record(record)
            player.set_speed("Instant")
            player.page.unroute_all()  # interception slows every request
            drag_in_circles(player, model)
            player.page.evaluate(STOPWATCH)
            for _ in range(args.answers):
                player.answer(player.follow_suggestion)
            print(figures("The referee's answers", player.page.evaluate(REQUESTS, "/answer")))
            print(figures("From a click to its result", player.page.evaluate("latencies")))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
