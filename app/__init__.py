"""The HTTP service and the command line. Its routes and flags are public; its Python names are not."""

import gc
import os

# A request is too small to share among threads, and a pool in each worker would fight the other workers.
for _library in ("OMP", "OPENBLAS", "MKL"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")
# Looking for plugins slows the start, and one would see every transcript.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
# Imports and parsed bodies make many objects and few cycles, so frequent collections only waste time.
gc.set_threshold(200_000)

__all__: list[str] = []
