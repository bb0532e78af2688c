"""MLIR from Python, in the spelling of MLIR's own bindings. Start with `opdef.ir`."""

import importlib

from . import _native

__version__ = _native.VERSION


def extend(package: str) -> list[str]:
    """The `__path__` of a package whose own `_native` has more dialects, which gives it all of opdef's modules."""
    version = importlib.import_module(f"{package}._native").VERSION
    if version != __version__:
        raise ImportError(f"{package} was built for opdef {version}, but opdef {__version__} is installed")
    return [*importlib.import_module(package).__path__, *__path__]
