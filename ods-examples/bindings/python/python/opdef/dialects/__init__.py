"""A module for each dialect, with a class and a function for each op.

`_NAME_ops_gen` is made from the dialect's descriptors when it is imported. `NAME` is a file that adds conveniences to
that, or else has just the same names.
"""

import importlib.abc
import importlib.machinery
import sys
from collections.abc import Sequence
from types import ModuleType

from ..ir._registry import compiled_dialects
from . import _generate


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        package, _, name = fullname.rpartition(".")
        if package != __name__ or _generate.dialect_of(name) not in compiled_dialects():
            return None
        return importlib.machinery.ModuleSpec(fullname, self)

    def exec_module(self, module: ModuleType) -> None:
        source = _generate.source(module.__name__.rpartition(".")[2])
        exec(compile(source, f"<{module.__name__}>", "exec"), vars(module))


sys.meta_path.append(_Importer())
