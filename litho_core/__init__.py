"""Lithoscope: a lithology column for every well, from its logs and the core of a few."""

import threading
from pathlib import Path

__version__ = "1.1.0.dev0"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries app.py, pages/ and assets/ inside the package; a checkout has them beside it.
DASHBOARD = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent
ASSETS = DASHBOARD / "assets"
DEFAULT_PROJECT = Path.home() / "Lithoscope" / "My project"

# Jobs run side by side, so a library's own threads would only fight them for the cores.
SINGLE_THREADED = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# Held for an import within a function that threads run. Two threads that enter one package's circular imports from
# different ends leave one of them with a half-made module.
importing = threading.RLock()
