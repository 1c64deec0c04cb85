"""Bytes in, wells out, and back. Every reader gives `Sheet`s, and `interpret` says what a sheet holds."""
