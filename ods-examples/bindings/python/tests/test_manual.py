import re
from collections.abc import Callable
from pathlib import Path

MANUAL = Path(__file__).parents[4] / "docs" / "python.md"


def test_the_examples_run(run_script: Callable[[str], str]) -> None:
    examples = re.findall(r"^```python\n(.*?)^```", MANUAL.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert examples and run_script("\n".join(examples)) == ""
