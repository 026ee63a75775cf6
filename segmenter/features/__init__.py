"""Measurements at each break, one file a family. Training and serving call this same code."""

from importlib import import_module
from pkgutil import iter_modules

# Importing a file registers its signals, so a new family needs no line elsewhere.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
