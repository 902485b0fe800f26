"""How long an answer takes to show in Chromium: from the click to the frame after the log gains its event.

Needs Chromium or Chrome, and the client built.
"""

import argparse
import statistics
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.player import Player
from tests.serving import Server

STOPWATCH = """() => {
    window.latencies = [];
    let clicked = null;
    addEventListener("click", (event) => {
        clicked = event.target.textContent === "Confirm" ? event.timeStamp : null;
    }, true);
    new MutationObserver(() => {
        const since = clicked;
        clicked = null;
        // A task queued from an animation frame runs once that frame is painted.
        if (since) requestAnimationFrame(() => setTimeout(() => latencies.push(performance.now() - since)));
    }).observe(document.querySelector(".log"), { attributeFilter: ["data-events"] });
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=100)
    parser.add_argument("--speed", default="Normal", help="the animation speed")
    arguments = parser.parse_args()
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        server = Server(data)
        try:
            player = Player(chromium.launch(playwright).new_page(base_url=server.url, **chromium.LAPTOP))
            player.start(speed=arguments.speed)
            player.page.unroute_all()  # interception slows every request
            player.page.evaluate(STOPWATCH)
            for _ in range(arguments.answers):
                if not player.answer(player.follow_suggestion):
                    break
            times = player.page.evaluate("latencies")
        finally:
            server.kill()
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    figures = f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, worst {max(times):.0f} ms"
    print(f"{len(times)} answers: {figures}")


if __name__ == "__main__":
    main()
