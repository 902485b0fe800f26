"""Lines that were not understood, and how each might be mended."""

import re
from typing import Any

from wartable.engine.lists import Doubt, Fix
from wartable.games.wh40k.armies.importing.lines import Line
from wartable.games.wh40k.armies.naming import Names


def doubt(line: Line, name: str, names: Names[Any], reason: str = "") -> Doubt:
    # The name has been tidied, so its spaces and marks may differ from the line's.
    pattern = r"\W+".join(map(re.escape, re.findall(r"\w+", name)))
    found = re.search(pattern, line.raw)
    fixes = (
        Fix(
            near,
            line.raw[: found.start()] + near + line.raw[found.end() :]
            if found
            else line.text.replace(name, near),
        )
        for near in names.suggestions(name)
    )
    return Doubt(line.number, line.raw, reason or names.unknown(name), tuple(fixes))
