"""Types, attributes, locations and affine maps."""

import numpy
import pytest
from opdef import ir
from opdef.extras import types as T


@pytest.mark.parametrize(
    "text, cls",
    [
        ("ui7", ir.IntegerType),
        ("f8E4M3FN", ir.Float8E4M3FNType),
        ("complex<f32>", ir.ComplexType),
        ("vector<2x[4]xf16>", ir.VectorType),
        ("tensor<*xi1>", ir.UnrankedTensorType),
        ("memref<?xf32, 3>", ir.MemRefType),
        ("tuple<i1, index>", ir.TupleType),
        ("!other.thing", ir.OpaqueType),
    ],
)
def test_a_parsed_type_has_its_class(text: str, cls: type[ir.Type]) -> None:
    ty = ir.Type.parse(text)
    assert (type(ty), str(ty), ty.typeid) == (cls, text, cls.static_typeid)
    assert cls(ir.Type(ty)) == ty
    with pytest.raises(ValueError, match="Cannot cast type to NoneType"):
        ir.NoneType(ty)


def test_shaped_types() -> None:
    dynamic = ir.ShapedType.get_dynamic_size()
    strided = T.memref(2, dynamic, T.f32(), layout=([dynamic, 1], 4), memory_space=1)
    assert str(strided) == "memref<2x?xf32, strided<[?, 1], offset: 4>, 1>"
    assert strided.get_strides_and_offset() == ([dynamic, 1], 4)
    assert str(strided.affine_map) == "(d0, d1)[s0] -> (d0 * s0 + d1 + 4)"
    assert T.vector(2, 4, T.i8(), scalable_dims=[1]).scalable_dims == [False, True]
    with pytest.raises(ir.MLIRError, match="invalid vector element type"):
        T.vector(2, T.none())


def test_a_memory_space_of_false_value_is_kept() -> None:
    assert ir.MemRefType.get([], T.f32(), memory_space=ir.DictAttr.get()).memory_space == ir.DictAttr.get()


@pytest.mark.parametrize(
    "ty, given, read",
    [
        ("i8", 200, -56),
        ("ui8", -1, 255),
        ("index", -5, -5),
        ("i0", 0, 0),
        ("i200", -(2**150), -(2**150)),
        ("ui128", 2**128 - 1, 2**128 - 1),
    ],
)
def test_integers(ty: str, given: int, read: int) -> None:
    attribute = ir.IntegerAttr.get(ir.Type.parse(ty), given)
    assert attribute.value == read
    assert attribute == ir.Attribute.parse(f"{read} : {ty}")


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "u8", "f2", "f4", "f8", "c8", "c16"])
@pytest.mark.parametrize("shape", [(), (0, 2), (1,), (3, 50)])
def test_arrays_go_in_and_out(dtype: str, shape: tuple[int, ...]) -> None:
    array = (numpy.arange(numpy.prod(shape, dtype=int)) % 3).reshape(shape).astype(dtype).T
    attribute = ir.DenseElementsAttr.get(array, signless=False)
    for copy in numpy.array(attribute), numpy.asarray(ir.Attribute.parse(str(attribute))):
        assert (copy.dtype, copy.shape, copy.tolist()) == (array.dtype, array.shape, array.tolist())


def test_arrays_that_do_not_fit_are_refused() -> None:
    with pytest.raises(ValueError, match="do not fit"):
        ir.DenseElementsAttr.get(numpy.zeros(3, "i4"), type=T.tensor(2, T.i32()))
    with pytest.raises(ValueError, match="little-endian"):
        ir.DenseElementsAttr.get(numpy.zeros(3, ">i4"))


def test_containers() -> None:
    assert list(ir.DenseF32ArrayAttr.get([1.5]) + [2]) == [1.5, 2.0]
    assert list(ir.Attribute.parse("array<i1: true, false>")) == [True, False]
    assert ir.Attribute.parse("array<i16: -3>")[-1] == -3
    assert ir.Attribute.parse("[unit, @a::@b]")[-1].value == ["a", "b"]
    assert list(ir.Attribute.parse("dense<[1.5, 2.0]> : vector<2xf32>")) == [1.5, 2.0]
    assert ir.StringAttr.get(b"\xff\0").value_bytes == b"\xff\0"


def test_locations() -> None:
    span = ir.Location.file("a.py", 1, 2, 3, 4)
    call = ir.Location.callsite(ir.Location.name("f", span), [ir.Location.file("b.py", line=5, col=6)])
    assert str(call) == 'loc(callsite("f"("a.py":1:2 to 3:4) at "b.py":5:6))'
    assert (call.callee.child_loc.end_col, call.caller.filename) == (4, "b.py")
    assert ir.Location.from_attr(call.attr) == call


def test_affine_maps() -> None:
    d0, d1, s1 = ir.AffineDimExpr.get(0), ir.AffineDimExpr.get(1), ir.AffineSymbolExpr.get(1)
    shifted = ir.AffineMap.get(2, 2, [2 - d1, (d0 + s1) % 4])
    assert str(shifted) == "(d0, d1)[s0, s1] -> (-d1 + 2, (d0 + s1) mod 4)"
    [compressed] = ir.AffineMap.compress_unused_symbols([shifted])
    assert str(compressed.get_minor_submap(1)) == "(d0, d1)[s0] -> ((d0 + s0) mod 4)"
    assert str((d0 * 2).compose(shifted)) == "(-d1 + 2) * 2"
    assert ir.AffineMap.get_permutation([1, 0]).is_permutation and not shifted.is_permutation
    with pytest.raises(ir.MLIRError):
        ir.AffineMap.get(1, 0, [d1])
