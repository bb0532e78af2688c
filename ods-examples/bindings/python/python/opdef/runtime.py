"""The descriptors through which a function's C interface takes and returns memrefs. Needs NumPy."""

import ctypes
import functools
from typing import Any

import numpy

__all__ = [
    "F16",
    "UnrankedMemRefDescriptor",
    "as_ctype",
    "get_ranked_memref_descriptor",
    "get_unranked_memref_descriptor",
    "make_nd_memref_descriptor",
    "make_zero_d_memref_descriptor",
    "ranked_memref_to_numpy",
    "unranked_memref_to_numpy",
]


class F16(ctypes.Structure):
    _fields_ = [("f16", ctypes.c_int16)]


class C64(ctypes.Structure):
    _fields_ = [("real", ctypes.c_float), ("imag", ctypes.c_float)]


class C128(ctypes.Structure):
    _fields_ = [("real", ctypes.c_double), ("imag", ctypes.c_double)]


class UnrankedMemRefDescriptor(ctypes.Structure):
    _fields_ = [("rank", ctypes.c_longlong), ("descriptor", ctypes.c_void_p)]


# The element types that ctypes lacks.
_DTYPES: dict[Any, Any] = {F16: numpy.float16, C64: numpy.complex64, C128: numpy.complex128}


def as_ctype(dtp: Any) -> Any:
    """The ctypes type of a NumPy element type."""
    return next((ctype for ctype, dtype in _DTYPES.items() if dtype == dtp), None) or numpy.ctypeslib.as_ctypes_type(
        dtp
    )


@functools.cache
def make_nd_memref_descriptor(rank: int, dtype: Any) -> Any:
    """The struct for a memref of `rank`, whose elements have the ctypes type `dtype`."""
    fields = [("allocated", ctypes.c_longlong), ("aligned", ctypes.POINTER(dtype)), ("offset", ctypes.c_longlong)]
    extents = [("shape", ctypes.c_longlong * rank), ("strides", ctypes.c_longlong * rank)] if rank else []
    return type("MemRefDescriptor", (ctypes.Structure,), {"_fields_": [*fields, *extents]})


def make_zero_d_memref_descriptor(dtype: Any) -> Any:
    return make_nd_memref_descriptor(0, dtype)


def get_ranked_memref_descriptor(nparray: Any) -> Any:
    """A descriptor of the array's own memory, which it keeps alive."""
    ctype = as_ctype(nparray.dtype)
    strides = tuple(stride // nparray.itemsize for stride in nparray.strides)
    extents = (nparray.shape, strides) if nparray.ndim else ()
    data = nparray.ctypes.data_as(ctypes.POINTER(ctype))
    descriptor = make_nd_memref_descriptor(nparray.ndim, ctype)(nparray.ctypes.data, data, 0, *extents)
    descriptor._array = nparray
    return descriptor


def get_unranked_memref_descriptor(nparray: Any) -> UnrankedMemRefDescriptor:
    ranked = get_ranked_memref_descriptor(nparray)
    descriptor = UnrankedMemRefDescriptor(nparray.ndim, ctypes.addressof(ranked))
    descriptor._ranked = ranked
    return descriptor


def ranked_memref_to_numpy(ranked_memref: Any) -> Any:
    """An array on the memory of the descriptor that `ranked_memref` points to."""
    descriptor = ranked_memref[0]
    ctype = descriptor.aligned._type_
    dtype = numpy.dtype(_DTYPES.get(ctype, ctype))
    shape = tuple(getattr(descriptor, "shape", ()))
    if 0 in shape:
        return numpy.empty(shape, dtype)
    address = ctypes.addressof(descriptor.aligned.contents) + descriptor.offset * dtype.itemsize
    first = numpy.frombuffer((ctypes.c_char * dtype.itemsize).from_address(address), dtype)
    strides = [stride * dtype.itemsize for stride in getattr(descriptor, "strides", ())]
    return numpy.lib.stride_tricks.as_strided(first, shape, strides)


def unranked_memref_to_numpy(unranked_memref: Any, np_dtype: Any) -> Any:
    unranked = unranked_memref[0]
    struct = make_nd_memref_descriptor(unranked.rank, as_ctype(np_dtype))
    return ranked_memref_to_numpy(ctypes.cast(unranked.descriptor, ctypes.POINTER(struct)))
