import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator

import pytest
from opdef import ir


@pytest.fixture(autouse=True)
def context() -> Iterator[ir.Context]:
    with ir.Context() as context, ir.Location.unknown():
        context.allow_unregistered_dialects = True
        yield context


@pytest.fixture
def run_script() -> Callable[[str], str]:
    """Runs a program in a process of its own, where a crash or a hang fails only one test."""

    def run(source: str) -> str:
        command = [sys.executable, "-c", textwrap.dedent(source)]
        finished = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (finished.returncode, finished.stderr) == (0, "")
        return finished.stdout

    return run
