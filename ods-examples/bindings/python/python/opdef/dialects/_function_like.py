"""What the views of ops that are functions share."""

from collections.abc import Sequence
from typing import Any

from .. import ir


class FunctionLike(ir.OpView):
    @property
    def name(self) -> ir.StringAttr:
        return self.attributes["sym_name"]

    @property
    def type(self) -> ir.FunctionType:
        return self.attributes["function_type"].value

    @property
    def visibility(self) -> ir.StringAttr:
        return self.attributes["sym_visibility"]

    @property
    def is_external(self) -> bool:
        return not self.regions[0].blocks

    @property
    def entry_block(self) -> ir.Block:
        if self.is_external:
            raise IndexError("External function does not have a body")
        return self.regions[0].blocks[0]

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        """Gives the function a body, whose arguments are its inputs."""
        if not self.is_external:
            raise IndexError("The function already has an entry block!")
        inputs = self.type.inputs
        locations = arg_locs or [ir.Location.current or self.location] * len(inputs)
        return self.regions[0].blocks.append(*inputs, arg_locs=locations)

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return self.entry_block.arguments

    def _dictionaries(self, name: str, count: int) -> Any:
        return self.attributes.get(name) or ir.ArrayAttr.get([ir.DictAttr.get({}, self.context)] * count, self.context)

    def _set_dictionaries(self, name: str, value: Any) -> None:
        self.attributes[name] = ir.AttrBuilder.get("DictArrayAttr")(value, self.context)

    @property
    def arg_attrs(self) -> Any:
        return self._dictionaries("arg_attrs", len(self.type.inputs))

    @arg_attrs.setter
    def arg_attrs(self, value: Any) -> None:
        self._set_dictionaries("arg_attrs", value)

    @property
    def result_attrs(self) -> Any:
        return self._dictionaries("res_attrs", len(self.type.results))

    @result_attrs.setter
    def result_attrs(self, value: Any) -> None:
        self._set_dictionaries("res_attrs", value)
