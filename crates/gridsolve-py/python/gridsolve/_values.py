"""Python's values as the kit takes them. Neither numpy nor networkx is imported."""

import sys
from typing import Any, TypeAlias

from ._native import to_json

# The command's text, a value's JSON, or rows, columns and their bits.
Packed: TypeAlias = bytes | str | tuple[int, int, bytes]

CONTAINERS = (list, tuple, dict)
# For fewer cells, lists are quicker than numpy's calls.
LEAST_FOR_BITS = 200


def _bits(array: Any) -> Packed | None:
    """A large board of zeros and ones, which a list would make a hundred times as slow."""
    numpy = sys.modules.get("numpy")
    # A subclass may mean more than its numbers, as a masked array does.
    if numpy is None or type(array) is not numpy.ndarray:
        return None
    if array.dtype.kind not in "biu":
        return None
    if numpy.bitwise_or.reduce(array, axis=None) not in (0, 1):
        return None
    rows, cols = array.shape
    cells = array.astype(numpy.uint8, copy=False)
    return rows, cols, numpy.packbits(cells, axis=1, bitorder="little").tobytes()


def _of_array(array: Any, is_board: bool) -> Packed:
    dtype = getattr(array, "dtype", None)
    if dtype is not None and dtype.kind in "fc":
        raise TypeError(f"found an array of {dtype}, expected integers or booleans")
    is_large = is_board and array.ndim == 2 and getattr(array, "size", 0) >= LEAST_FOR_BITS
    return (_bits(array) if is_large else None) or to_json(array)


def pack(value: object, is_board: bool) -> Packed:
    """`is_board` says whether an array of two dimensions is one board."""
    if isinstance(value, CONTAINERS):
        return to_json(value)
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if hasattr(value, "ndim"):
        return _of_array(value, is_board)
    if value is None or isinstance(value, int | float):
        raise TypeError(f"found {value!r}, expected a text, a level, a board or a graph")
    return to_json(value)
