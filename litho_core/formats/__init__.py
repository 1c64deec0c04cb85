"""Bytes in, wells out, and back.

Reading has three steps: `files` turns bytes into `Sheet`s, `recognise` says which of the `kinds` of table a sheet is
and what its columns mean, and that kind reads the data.
"""
