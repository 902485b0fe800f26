"""numba's cache, across edits."""

import subprocess
import sys

import pytest

CALLER = """
from callee import STEP, scaled
from wartable.table.compiling import kernel

@kernel
def total(x):
    return scaled(x) + STEP
"""
CALLEE = """
from wartable.table.compiling import leaf
from constants import STEP

@leaf
def scaled(x):
    return 2 * x
"""


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [("callee.py", CALLEE.replace("2 * x", "3 * x"), 31), ("constants.py", "STEP = 5", 25)],
    ids=["callee", "constant"],
)
def test_a_kernel_is_compiled_again_after_a_change_in_another_file(tmp_path, file, text, expected):
    def total():
        command = [sys.executable, "-B", "-c", "import caller; print(caller.total(10))"]
        return int(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)

    for name, source in {"caller.py": CALLER, "callee.py": CALLEE, "constants.py": "STEP = 1"}.items():
        (tmp_path / name).write_text(source)
    assert total() == 21
    (tmp_path / file).write_text(text)
    assert total() == expected
