"""Reading MATLAB's .mat files: their variables, and decks of card pictures.

SciPy does the parsing, but a damaged file can make it crash or allocate gigabytes. So the file's
structure and sizes are checked here first, and SciPy sees only the variables that pass.

After its header, a .mat file is a series of "elements". Each starts with a tag, which gives its
data type and size. A variable is a MATRIX element, which contains further elements.
"""

import io
import math
import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from os import PathLike
from typing import Any

from numpy.typing import NDArray

from warlab.cards import NUMBERED_CARDS, Card, Hand
from warlab.errors import WarlabError, one_of
from warlab.files.disk import as_path, check_size, import_optional, read_bytes, report_as_damaged

# From MathWorks' "MAT-File Format": the data types of elements, and the classes of arrays.
HEADER_SIZE = 128  # bytes
PLAIN_ELEMENTS = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}  # numbers and text
MATRIX, COMPRESSED = 14, 15
CELL, CHAR, NUMERIC = 1, 4, range(6, 16)
COMPLEX_FLAG = 0x800
MAX_PARTS = 10_000  # the most elements read from one variable, or variables from one file
MAX_UNPACKED = 100_000_000  # bytes

# The first bytes of the formats that MATLAB and Octave save: versions 5 to 7.3, HDF5, Octave's
# binary, gzipped and text formats, and version 4.
SIGNATURE = re.compile(
    rb"MATLAB [57]\.|\x89HDF|Octave-1-|\x1f\x8b|(\xef\xbb\xbf)?# (Created by Octave|name:)"
    rb"|\0{4}(?s:.{8})\0{4}"
)


def read_variables(data: bytes, name: str) -> dict[str, NDArray[Any]]:
    """Return the file's numeric arrays, text, and cell arrays of those. Others are left out."""
    fix = f"Save it again, with your variable's name for deck: save('{name}', 'deck', '-v7')"
    if not data.startswith(b"MATLAB 5.0"):
        raise WarlabError(f"{name} is in Octave's text format, -v7.3 or the like. {fix}")
    loadmat = import_optional("scipy.io", name).loadmat
    with report_as_damaged(name, fix), warnings.catch_warnings(action="error"):
        variables = loadmat(io.BytesIO(data[:HEADER_SIZE] + b"".join(_safe_variables(data, name))))
    return {key: value for key, value in variables.items() if not key.startswith("__")}


def count_variables(data: bytes) -> int:
    """Count a file's variables, including those that `read_variables` leaves out."""
    return len(_elements(memoryview(data)[HEADER_SIZE:], _byte_order(data)))


def _byte_order(data: bytes) -> str:
    """The file's byte order, as a prefix for `struct` formats."""
    return {b"IM": "<", b"MI": ">"}[data[HEADER_SIZE - 2 : HEADER_SIZE]]


def _safe_variables(data: bytes, name: str) -> Iterator[bytes]:
    """Yield each variable that is safe to give to SciPy, decompressed and with its tag."""
    order = _byte_order(data)
    unpacked = 0
    for kind, body in _elements(memoryview(data)[HEADER_SIZE:], order):
        if kind == COMPRESSED:
            unzip = zlib.decompressobj()
            inner = unzip.decompress(body, MAX_UNPACKED - unpacked + 1)
            unpacked += len(inner)
            check_size(unpacked, MAX_UNPACKED, f"Unpacked, {name}")
            if not unzip.eof:
                raise ValueError("cut short")
            ((kind, body),) = _elements(memoryview(inner), order)
        if kind != MATRIX:
            raise ValueError("not a variable")
        if _is_safe(body, order, cells_allowed=True):
            yield struct.pack(f"{order}II", kind, len(body)) + body


def _elements(data: memoryview, order: str) -> list[tuple[int, memoryview]]:
    """Split data into its elements, each as its data type and its contents."""
    elements: list[tuple[int, memoryview]] = []
    while data and len(elements) <= MAX_PARTS:
        kind, size = struct.unpack_from(f"{order}II", data)
        # A "small data element" has a 4-byte tag, with the size in the upper 16 bits and the type
        # in the lower 16. Any other has an 8-byte tag, and is padded to a multiple of 8 bytes
        # unless it is compressed. -size % 8 is the length of that padding.
        if kind >> 16:
            kind, size, start, end = kind & 0xFFFF, kind >> 16, 4, 8
        else:
            start, end = 8, 8 + size + (0 if kind == COMPRESSED else -size % 8)
        if start + size > min(end, len(data)):
            raise ValueError("cut short")
        elements.append((kind, data[start : start + size]))
        data = data[end:]
    return elements


def _is_safe(matrix: memoryview, order: str, *, cells_allowed: bool) -> bool:
    """Is this an array of a supported class, whose declared shape fits its contents?"""
    parts = _elements(matrix, order)  # the flags, the shape, the name, and then the values
    if len(parts) < 3 or len(parts[0][1]) != 8:
        return False
    (flags,) = struct.unpack_from(f"{order}I", parts[0][1])
    array_class = flags & 0xFF  # the lowest byte
    if flags & COMPLEX_FLAG or array_class not in (CELL, CHAR, *NUMERIC):
        return False
    shape = struct.unpack(f"{order}{len(parts[1][1]) // 4}I", parts[1][1])
    if max(shape) > len(matrix) or math.prod(shape) > len(matrix):
        return False
    values = parts[3:]
    if array_class != CELL:
        return len(values) == 1 and values[0][0] in PLAIN_ELEMENTS
    return (
        cells_allowed
        and len(values) == math.prod(shape)
        and all(k == MATRIX and _is_safe(cell, order, cells_allowed=False) for k, cell in values)
    )


# CardDeck.mat, from the course ENGR 1181, has two cell arrays of 55 pictures each. Listed here, in
# order, are the cards in the first 52 pictures. The last three show two jokers and a card's back.
PICTURE_DECKS = {
    "RedDeck": Hand(NUMBERED_CARDS[:52]),
    "BlueDeck": Hand(NUMBERED_CARDS[13 * suit + rank] for rank in range(13) for suit in range(4)),
}


def picture_decks(variables: dict[str, NDArray[Any]]) -> list[str]:
    """Return the names of the variables that are decks of pictures, RedDeck first."""
    names = [name for name in PICTURE_DECKS if name in variables and variables[name].size == 55]
    # A picture is an array of height x width x 3 colours.
    return [name for name in names if all(x.shape[2:] == (3,) for x in variables[name].flat)]


def load_pictures(path: str | PathLike[str], variable: str | None) -> dict[Card, NDArray[Any]]:
    """Return each card's picture from a file like CardDeck.mat, as an RGB array."""
    file = as_path(path)
    data = read_bytes(file)
    variables = read_variables(data, file.name) if SIGNATURE.match(data) else {}
    names = picture_decks(variables)
    if not names:
        raise WarlabError(f"{file.name} has no RedDeck or BlueDeck of 55 card pictures.")
    name = one_of("variable", variable or names[0], names)
    return dict(zip([*PICTURE_DECKS[name], Card("Joker")], variables[name].flat, strict=False))
