"""The builtin dialect."""

from collections.abc import Mapping
from typing import Any

from .. import ir
from ..extras.meta import region_op
from . import _builtin_ops_gen as _generated
from ._builtin_ops_gen import *
from ._builtin_ops_gen import _Dialect
from ._ods_common import PointLike


@ir.register_operation(_Dialect, replace=True)
class ModuleOp(_generated.ModuleOp):
    """A module, which starts with its one block."""

    def __init__(
        self, *, sym_name: Any = None, sym_visibility: Any = None, loc: ir.Location | None = None, ip: PointLike = None
    ) -> None:
        super().__init__(sym_name=sym_name, sym_visibility=sym_visibility, loc=loc, ip=ip)
        self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


@region_op
def module(*, attrs: Mapping[str, ir.Attribute] | None = None, **keywords: Any) -> ModuleOp:
    """Decorates a function that fills a new module."""
    op = ModuleOp(**keywords)
    for name, attribute in (attrs or {}).items():
        op.attributes[name] = attribute
    return op
