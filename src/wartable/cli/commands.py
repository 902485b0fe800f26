"""The commands and their flags."""

from importlib.metadata import version as installed_version
from pathlib import Path
from typing import Annotated, Final

import typer

from wartable.cli import hosting, lab, reports
from wartable.cli.hosting import Data, Url
from wartable.cli.output import NEGATIVE_VERDICT, print_json, print_table, say
from wartable.engine import api, record
from wartable.engine.errors import InputError
from wartable.engine.game import load_game
from wartable.engine.names import count
from wartable.lab import simulation

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Game = Annotated[str, typer.Argument(metavar="GAME", help="A game's id.")]
Army = Annotated[str, typer.Argument(metavar="ARMY", help="A built-in army's id, or a file.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
HouseRules = Annotated[Path | None, typer.Option(metavar="FILE", help="A house-rules file.")]
Host = Annotated[str, typer.Option(help="The address to listen at.")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="8040, or a free one if that is taken.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]

LOOPBACK: Final = "127.0.0.1"


@app.callback(invoke_without_command=True)
def wartable(
    context: typer.Context,
    host: Host = LOOPBACK,
    port: Port = None,
    data: Data = None,
    url: Url = None,
    no_browser: NoBrowser = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Plays, referees and analyses tabletop miniature wargames. With no command, it serves the game."""
    if version:
        say(installed_version("wartable"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve(host, port, data, url, no_browser)
    elif (host, port, data, url, no_browser) != (LOOPBACK, None, None, None, False):
        raise InputError("--host, --port, --data, --url and --no-browser go after serve, or with no command.")


@app.command()
def serve(
    host: Host = LOOPBACK,
    port: Port = None,
    data: Data = None,
    url: Url = None,
    no_browser: NoBrowser = False,
) -> None:
    """Serve the game to a browser."""
    from wartable.server import serving  # other commands need not load a web framework

    serving.serve(host, port, data, url, not no_browser, say)


for command in (hosting.matches, hosting.link, hosting.backup, lab.study, lab.study_game):
    app.command()(command)


@app.command()
def armies(game: Game, json: Json = False) -> None:
    """List a game's built-in armies."""
    rules = load_game(game)
    checks = {id: rules.check_army(army, None) for id, army in rules.armies.items()}
    if json:
        print_json([{"id": id, "name": check.name, "points": check.points} for id, check in checks.items()])
    else:
        print_table(
            ("Id", "Name", "Points", ""), ((id, c.name, c.points, c.summary) for id, c in checks.items())
        )


@app.command()
def scenarios(game: Game, json: Json = False) -> None:
    """List a game's scenarios. The first is the default."""
    found = load_game(game).scenarios
    if json:
        print_json(found)
    else:
        print_table(
            ("Id", "Name", "Armies", ""), ((s.id, s.name, ", ".join(s.armies), s.summary) for s in found)
        )


@app.command()
def rules(
    game: Game,
    words: Annotated[list[str] | None, typer.Argument(help="Words that a rule must hold.")] = None,
    json: Json = False,
) -> None:
    """Look up a game's rules."""
    index, wanted = load_game(game).rules, " ".join(words or ())
    found = index.search(wanted)
    if found or json:
        (print_json if json else reports.rules)(found)
    else:
        reports.no_rule(wanted.split(), index)


@app.command()
def check(
    army: Army,
    game: Annotated[str | None, typer.Option(help="Needed if the file does not name its game.")] = None,
    house_rules: HouseRules = None,
    json: Json = False,
) -> None:
    """Check that an army is legal."""
    result = api.check_army(army, game, house_rules)
    (print_json if json else reports.army)(result)
    raise typer.Exit(0 if result.legal else NEGATIVE_VERDICT)


@app.command()
def odds(query_file: Annotated[Path, typer.Argument(help="JSON or TOML.")], json: Json = False) -> None:
    """Give the exact odds of an attack."""
    (print_json if json else reports.odds)(api.odds(query_file))


@app.command()
def simulate(
    game: Game,
    first: Army,
    second: Army,
    scenario: Annotated[
        str | None, typer.Option(metavar="ID|FILE", help="By default, the game's first.")
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="random, quick, search or module:Class.")
    ] = "quick,quick",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game here.")] = None,
    house_rules: HouseRules = None,
    json: Json = False,
) -> None:
    """Play two armies against each other many times."""
    with lab.playing(json=json) as progress:
        task = progress.add_task("Playing", total=games)
        result = simulation.simulate(
            game,
            (first, second),
            scenario=scenario,
            bots=bots,
            games=games,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
            records=records,
            house_rules=house_rules,
            progress=lambda done: progress.update(task, completed=done),
        )
    lab.tell_of(result.failures, result.errors)
    if json:
        print_json(result)
    else:
        names = [api.check_army(army, game, house_rules).name for army in (first, second)]
        played_by = bots.split(",")
        reports.simulation(result, [f"{names[0]} ({played_by[0]})", f"{names[1]} ({played_by[-1]})"])
    raise typer.Exit(NEGATIVE_VERDICT if result.errors else 0)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved or downloaded game.")],
    verify: Annotated[bool, typer.Option("--verify", help="Play the inputs again, and compare.")] = False,
    json: Json = False,
) -> None:
    """Print a recorded game's log, or verify it."""
    whole = record.read(file)
    outcome, steps = whole.position.outcome, len(whole.steps)
    verified, note = None, None
    if verify and record.same_rules(whole):
        difference = record.verify(whole, str(file))
        verified, note = (
            not difference,
            f"It does not verify: {difference}." if difference else "It verifies.",
        )
    elif verify:
        note = "It was made under other rules, so only its structure was checked."
    if json:
        result = {
            "game": whole.game,
            "over": bool(outcome),
            "winner": outcome and outcome.winner,
            "steps": steps,
        }
        print_json(result | {"verified": verified, "note": note})
    else:
        if not verify:
            reports.log(whole)
        ending = outcome.text if outcome else "The game is not over."
        say(f"{count(steps, 'step')}. {ending} {note or ''}".strip())
    raise typer.Exit(NEGATIVE_VERDICT if verified is False else 0)
