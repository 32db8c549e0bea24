"""Data, tables, pictures and feedback for a first course on classification."""

import lazy_loader

__version__ = "0.1.0"

# The public names are listed in __init__.pyi. Each is imported on first use, so
# a script that only computes never waits for Matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
