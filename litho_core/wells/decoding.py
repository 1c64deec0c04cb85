"""Text in the encodings that users' files come in."""

from charset_normalizer import from_bytes

ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1251", "gb18030")


def decode(raw: bytes, encodings: tuple[str, ...] = ENCODINGS) -> str | None:
    """None if no encoding fits."""
    matches = from_bytes(raw, threshold=100, cp_isolation=list(encodings))
    # Bytes are never valid UTF-8 by chance, so it wins wherever it fits.
    match = max(matches, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    return None if match is None else str(match)
