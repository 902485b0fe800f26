"""The `wartable` command."""

import sys

from wartable.cli.commands import app
from wartable.cli.output import UNUSABLE_INPUT, complain
from wartable.engine.errors import InputError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # An old Windows code page has no inch mark.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        app()
    except InputError as error:
        complain(f"error: {error}")
        sys.exit(UNUSABLE_INPUT)
