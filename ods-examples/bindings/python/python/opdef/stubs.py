"""`python -m PACKAGE.stubs FOLDER` writes the type stub of each generated dialect module into a folder."""

import sys
from importlib import import_module
from pathlib import Path

from . import dialects
from .dialects import _generate
from .ir._registry import compiled_dialects


def _kept_names(dialect: str) -> list[str]:
    """The generated names that a module with conveniences does not replace. A type checker allows no redefinition."""
    module, generated = (
        vars(import_module(f".{name}", dialects.__name__)) for name in (dialect, f"_{dialect}_ops_gen")
    )
    public = (name for name in generated if not name.startswith("_") and not name.endswith("Adaptor"))
    return [name for name in public if module[name] is generated[name]]


def write_stubs(folder: Path) -> None:
    written_by_hand = {
        path.stem for place in dialects.__path__ for path in Path(place).iterdir() if path.suffix != ".pyi"
    }
    for dialect in compiled_dialects():
        if dialect in written_by_hand:
            text = _generate.stub(dialect, _kept_names(dialect))
            (folder / f"_{dialect}_ops_gen.pyi").write_text(text, "utf-8")
        else:
            (folder / f"{dialect}.pyi").write_text(_generate.stub(dialect, None), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_stubs(Path(sys.argv[1]))
