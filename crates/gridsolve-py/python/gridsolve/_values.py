"""Python's values as the kit takes them. Neither numpy nor networkx is imported."""

import json
import sys
from collections.abc import Mapping
from typing import Any, TypeAlias

# The command's text, a value's JSON, or rows, columns and their bits.
Packed: TypeAlias = bytes | str | tuple[int, int, bytes]

# For fewer cells, lists are quicker than numpy's calls.
LEAST_FOR_BITS = 200


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        _refuse_fractions(value)
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"found a {type(value).__name__}, expected text, numbers, lists or dicts")


def _refuse_fractions(array: Any) -> None:
    dtype = getattr(array, "dtype", None)
    if dtype is not None and dtype.kind in "fc" and array.ndim > 0:
        raise TypeError(f"found an array of {dtype}, expected integers or booleans")


to_json = json.JSONEncoder(default=_plain, allow_nan=False, separators=(",", ":")).encode


def _bits(array: Any) -> Packed | None:
    """A large board of zeros and ones, which a list would make a hundred times as slow."""
    numpy = sys.modules.get("numpy")
    # A subclass may mean more than its numbers, as a masked array does.
    if numpy is None or type(array) is not numpy.ndarray:
        return None
    if array.ndim != 2 or array.size < LEAST_FOR_BITS or array.dtype.kind not in "biu":
        return None
    if numpy.bitwise_or.reduce(array, axis=None) not in (0, 1):
        return None
    rows, cols = array.shape
    cells = array.astype(numpy.uint8, copy=False)
    return rows, cols, numpy.packbits(cells, axis=1, bitorder="little").tobytes()


def pack(value: object, is_board: bool) -> Packed:
    """`is_board` says whether an array of two dimensions is one board."""
    if isinstance(value, list | tuple | dict):
        return to_json(value)
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if value is None or isinstance(value, int | float):
        raise TypeError(f"found {value!r}, expected a text, a level, a board or a graph")
    return (_bits(value) if is_board else None) or to_json(value)
