"""Runs a transform script."""

from typing import Any

from ... import _native
from ...ir._diagnostics import perform


def apply_named_sequence(payload_root: Any, transform_root: Any, transform_module: Any) -> None:
    """Applies the sequence `transform_root`, which is in `transform_module`, to an op or a module."""
    perform(
        payload_root.context,
        "Failed to apply named transform sequence",
        _native.run_transform,
        transform_root,
        payload_root,
    )
