"""The `irdl` dialect."""

from .. import _native, ir
from ..ir._diagnostics import checked
from ._irdl_ops_gen import *
from ._irdl_ops_gen import _Dialect as _Dialect


def load_dialects(module: ir.Module) -> None:
    """Adds the dialects that a module defines to its context."""
    checked(module.context, "Unable to load IRDL dialects", _native.load_irdl, module.context, str(module))
