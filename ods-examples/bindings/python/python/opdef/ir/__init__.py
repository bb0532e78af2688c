"""The IR: contexts, operations, values, blocks, regions, types, attributes and locations."""

from ._affine import *
from ._attributes import *
from ._blocks import *
from ._builders import *
from ._context import *
from ._dense import *
from ._diagnostics import *
from ._interfaces import *
from ._interned import *
from ._lists import *
from ._locations import *
from ._module import *
from ._operations import *
from ._symbols import *
from ._terms import *
from ._traits import *
from ._types import *
from ._values import *
