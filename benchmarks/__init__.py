"""Lithoscope beside its peers, measured side by side in one run. See docs/results.md."""
