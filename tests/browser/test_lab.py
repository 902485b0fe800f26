import re

import msgspec
from playwright.sync_api import expect

from tests.browser.accessibility import serious_faults
from tests.browser.conftest import PATIENCE_MS
from tests.lab.oracle import Oracle, better_list, run
from wartable.lab.batch import Result
from wartable.lab.showings import Showing
from wartable.server.studies import ShownStudy, StudyStanding


def show(player, report):
    """As a finished study, without playing its games."""
    standing = StudyStanding("made-up", report.kind, report.title, 0, 0, state="done")
    study = msgspec.to_builtins(ShownStudy(standing, report))
    player.page.route("**/studies/made-up", lambda route: route.fulfill(json=study))
    player.page.goto("/#/lab/deadgods/made-up")


def test_a_study_is_run_and_one_of_its_games_opened(phone):
    page = phone.page
    phone.choose_game("Lab")
    page.get_by_label("Games", exact=True).last.fill("4")
    page.get_by_label("Opponent played by").select_option("random")
    assert serious_faults(page) == []
    phone.press("Run the study")
    progress = page.get_by_role("region", name="Progress")
    expect(progress).to_contain_text("Finished after 4 games", timeout=PATIENCE_MS)
    expect(progress).to_contain_text("Played by quick and random")
    expect(page.get_by_role("region", name="Units").get_by_role("row")).to_have_count(13)
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    with page.expect_download() as download:
        phone.press("Download Wins as CSV")
    assert "The Ashen Hand (quick)" in download.value.path().read_text("utf-8")

    phone.press("Play 4 more")
    expect(progress).to_contain_text("Finished after 8 games", timeout=PATIENCE_MS)

    row = page.get_by_role("row", name=re.compile("^Game 2 "))
    winner = row.locator("b").inner_text().partition(" (")[0]
    phone.press("Game 2")
    expect(page.get_by_role("heading", name=f"{winner} wins")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.get_by_role("button", name="Watch the replay")).to_be_visible()
    phone.press("Review the game")
    expect(page.get_by_role("img", name="chance of winning")).to_be_in_viewport(ratio=0.9)


def test_a_what_if_is_put_right_started_and_stopped(laptop):
    page = laptop.page
    laptop.choose_game("Lab")
    page.get_by_role("radio", name="What if").check()
    page.get_by_label("Take: add").select_option("Wytch")
    laptop.press("Run the study")
    expect(page.locator(".clash")).to_contain_text("would not be legal")
    page.get_by_label("Give up: add").select_option("Bowmaster")
    expect(page.get_by_text("Points to spare: 0")).to_be_visible()
    assert serious_faults(page) == []
    laptop.press("Run the study")
    laptop.press("Stop")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    expect(page.get_by_text("gives up Bowmaster, and takes Wytch")).to_be_visible()
    laptop.press("Back", role="link")
    expect(page.get_by_role("link", name="What if: The Ashen Hand")).to_contain_text("Stopped at")


def test_a_what_if_takes_the_house_rule_last_typed_and_forgets_one_left_behind(laptop):
    page = laptop.page
    page.route(
        "**/deadgods/studies",
        lambda route: route.fulfill(json=[]) if route.request.method == "GET" else route.abort(),
    )
    laptop.choose_game("Lab")
    page.get_by_role("radio", name="What if").check()
    laptop.press("House rules")
    page.get_by_role("spinbutton", name="Last round").fill("3")

    def change():
        with page.expect_request(
            lambda sent: sent.url.endswith("/studies") and sent.method == "POST"
        ) as sent:
            laptop.press("Run the study")
        return sent.value.post_data_json["change"]

    assert change() == {"house_rules": {"round_limit": 3}}
    laptop.press("A cost")
    assert change() == {"costs": {"Knight": 7}}


def test_the_list_found_is_kept_once_however_slow_the_server(laptop):
    page, held = laptop.page, []
    show(laptop, better_list("deadgods"))
    page.route("**/games/deadgods/armies", lambda route: held.append(route), times=1)
    laptop.press("Keep this list")
    expect(page.get_by_role("button", name="Keep this list")).to_be_disabled()
    for _ in range(PATIENCE_MS // 10):
        if held:
            break
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.get_by_label("Name", exact=True).first).to_have_value("The Ashen Hand, revised")


def test_the_longest_games_are_on_the_chart_of_a_phone(phone):
    oracle, units = Oracle(None), ((Showing(0, 0, 1),) * 5,) * 2
    oracle.result = lambda fixture: Result("", 0, 1, "victory", 0, 1 + fixture.number, units)
    show(phone, run(oracle, games=30))
    bar = phone.page.get_by_role("figure", name="Length in rounds").get_by_role("listitem").last
    expect(bar).to_have_text("28–3010%")
    box = bar.bounding_box()
    assert box["x"] + box["width"] < 390
