"""Pipelines of compiled passes, and of passes that are Python functions."""

from __future__ import annotations

import enum
import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from . import _native, ir
from .ir._diagnostics import perform
from .ir._operations import _OperationBase, view_of
from .ir._scope import resolve_context

__all__ = ["ExternalPass", "PassDisplayMode", "PassManager"]

Observer = Callable[[_native.Node, str, str, str | None], None]


class PassDisplayMode(enum.Enum):
    LIST = 0
    PIPELINE = 1


class ExternalPass:
    """The second argument of a pass that is a function."""

    def __init__(self) -> None:
        self._has_failed = False

    def signal_pass_failure(self) -> None:
        self._has_failed = True


class _Function(NamedTuple):
    run: Callable[[Any, ExternalPass], object]
    name: str
    op_name: str | None

    def succeeds(self, node: _native.Node) -> bool:
        state = ExternalPass()
        self.run(view_of(node), state)
        return not state._has_failed

    def __str__(self) -> str:
        return f"{self.op_name}({self.name})" if self.op_name else self.name


class PassManager:
    """Passes to run, in order, on an op of the kind `anchor_op`."""

    def __init__(self, anchor_op: str = "any", context: ir.Context | None = None) -> None:
        self._context = resolve_context(context)
        self._anchor = anchor_op
        self._stages: list[str | _Function] = []
        self._verifies = True
        self._observer: Observer | None = None
        self._shows_statistics = False
        self._shows_timing = False

    @staticmethod
    def parse(pipeline: str, context: ir.Context | None = None) -> PassManager:
        """Reads a pipeline such as `builtin.module(func.func(cse))`, or raises `ValueError`."""
        anchor, _, passes = _native.normalize_pipeline(resolve_context(context), pipeline).partition("(")
        manager = PassManager(anchor, context)
        manager.add(passes[:-1])
        return manager

    def add(
        self,
        run: str | Callable[[Any, ExternalPass], object] = "",
        name: str | None = None,
        argument: str = "",
        description: str = "",
        op_name: str = "",
        *,
        pipeline: str = "",
    ) -> None:
        """Appends passes as text, or a function of an op and an `ExternalPass`.

        With an `op_name` other than the anchor, the function runs on each such op directly in the anchor.
        """
        if callable(run):
            title = name or argument or getattr(run, "__name__", type(run).__name__)
            self._stages.append(_Function(run, re.sub(r"^-|[^A-Za-z0-9_-]", "_", title), op_name or None))
            return
        text = _native.normalize_pipeline(self._context, f"{self._anchor}({run or pipeline})").partition("(")[2][:-1]
        if text and self._stages and isinstance(self._stages[-1], str):
            self._stages[-1] += f",{text}"
        elif text:
            self._stages.append(text)

    def enable_verifier(self, enable: bool) -> None:
        """Says whether to verify the op after each pass that changes it."""
        self._verifies = enable

    def enable_statistics(self, displayMode: PassDisplayMode = PassDisplayMode.PIPELINE) -> None:
        self._shows_statistics = True

    def enable_timing(self) -> None:
        self._shows_timing = True

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
        **options: Any,
    ) -> None:
        """Prints the op to the standard error around each pass. The options are those of `Operation.get_asm`."""
        wanted = {
            None: print_before_all,
            "changed": print_after_all and not print_after_failure,
            "unchanged": print_after_all and not print_after_failure and not print_after_change,
            "failed": print_after_all or print_after_failure,
        }

        def observe(node: _native.Node, name: str, title: str, outcome: str | None) -> None:
            if not wanted[outcome]:
                return
            op = ir.Operation._of(node)
            while print_module_scope and op.parent:
                op = op.parent
            moment = f"Before {title}" if outcome is None else f"After {title}{' Failed' * (outcome == 'failed')}"
            print(
                f"// -----// IR Dump {moment} ({name}) //----- //", op.get_asm(**options), "", sep="\n", file=sys.stderr
            )

        self._observer = observe

    def run(self, operation: _OperationBase | ir.Module) -> None:
        """Raises `MLIRError` if a pass fails, and the exception itself if Python code in a pass raises one."""
        op = operation.operation
        for stage in self._stages or [""]:
            if isinstance(stage, str):
                self._run(op, f"{self._anchor}({stage})")
                continue
            if self._anchor not in ("any", op.name):
                self._run(op, f"{self._anchor}()")
            self._run(op, (stage.succeeds, stage.name, stage.op_name))

    def _run(self, op: ir.Operation, stage: Any) -> None:
        message = "Failure while executing pass pipeline"
        statistics, timings = perform(
            op.context, message, _native.run_passes, op, stage, self._verifies, self._observer
        )
        if self._shows_statistics:
            print(statistics, file=sys.stderr)
        if self._shows_timing:
            print(*(f"{seconds:10.4f}  {name}" for name, seconds in timings), sep="\n", file=sys.stderr)

    def __str__(self) -> str:
        return f"{self._anchor}({','.join(map(str, self._stages))})"
