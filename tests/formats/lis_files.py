"""Small LIS 79 files, written byte by byte."""

import math
import struct

FLOAT, BYTE, TEXT = 68, 66, 65  # representation codes
DATA, WELLSITE, SPECIFICATION, FILE_HEADER, FILE_TRAILER = 0, 34, 64, 128, 129  # record types
ENTRY_TYPES = {"direction": 4, "spacing": 8, "spacing_unit": 9, "absent": 12, "depth_mode": 13, "depth_unit": 14}
DEPTH_CODE_ENTRY = 15


def number(value):
    """A sign, an exponent in excess of 128 and a fraction of 23 bits. A negative is the two's complement."""
    fraction, exponent = math.frexp(abs(value))
    bits = (exponent + 128) << 23 | round(fraction * 2**23)
    return struct.pack(">i", -bits if value < 0 else bits)


def word(text):
    return text.ljust(4).encode("latin1")


def entry(kind, value):
    if isinstance(value, str):
        return bytes([kind, 4, TEXT]) + word(value)
    if isinstance(value, float):
        return bytes([kind, 4, FLOAT]) + number(value)
    return bytes([kind, 1, BYTE, value])


def channel_block(name, unit, samples=1, size=4):
    return word(name) + b" " * 14 + word(unit) + bytes(6) + struct.pack(">h3xBB5x", size, samples, FLOAT)


def log_set(channels, records, **entries):
    """A specification and its data records, each a list of numbers."""
    blocks = [entry(ENTRY_TYPES[name], value) for name, value in entries.items()]
    blocks += [entry(DEPTH_CODE_ENTRY, FLOAT), entry(0, 0)]
    blocks += [channel_block(*channel) for channel in channels]
    return [(SPECIFICATION, b"".join(blocks)), *((DATA, b"".join(map(number, record))) for record in records)]


def component(kind, name, value):
    return bytes([kind, TEXT, len(value), 0]) + word(name) + word("") + value.encode("latin1")


def wellsite(as_table=False, **parameters):
    if not as_table:
        return [(WELLSITE, component(0, name, value)) for name, value in parameters.items()]
    rows = [component(0, "MNEM", name) + component(69, "VALU", value) for name, value in parameters.items()]
    return [(WELLSITE, component(73, "TYPE", "CONS") + b"".join(rows))]


def lis_file(logical_files, well="Elm 1", tape_image=False):
    """Each logical file is a list of records. Only the first names the well."""
    records = []
    for index, own in enumerate(logical_files):
        named = wellsite(WN=well) if well and index == 0 else []
        label = f"LOG.{index:03}".ljust(56).encode()
        records += [(FILE_HEADER, label), *named, *own, (FILE_TRAILER, label)]
    physical = [struct.pack(">HHBx", len(body) + 6, 0, kind) + body for kind, body in records]
    return as_tape_image(physical) if tape_image else b"".join(physical)


def as_tape_image(records):
    """Before each record come its kind and the offsets of the marks either side. Two empty marks end the tape."""
    tape = b""
    previous = 0
    for record in [*records, b"", b""]:
        here = len(tape)
        tape += struct.pack("<III", 0 if record else 1, previous, here + 12 + len(record)) + record
        previous = here
    return tape
