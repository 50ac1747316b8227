"""Imports our `sim` and `strategies` past a user's files of those names.

The packages above run this file by its path, since an import of it could be hidden too. Like them it loads
nothing slow, not even pathlib: until the command line has started, Ctrl-C gives a traceback.
"""

import os
import sys
import warnings
from importlib.machinery import PathFinder

_ROOT = os.path.realpath(os.path.dirname(os.path.dirname(__file__)))

for name in ("sim", "strategies"):
    found = getattr(sys.modules.get(name), "__spec__", None) or PathFinder.find_spec(name)
    origin = found and found.origin
    if origin and os.path.realpath(os.path.dirname(origin)) != os.path.realpath(os.path.join(_ROOT, name)):
        for theirs in [module for module in sys.modules if module.partition(".")[0] == name]:
            del sys.modules[theirs]
        if "experiments" not in sys.orig_argv:  # `python -m experiments` imports nothing of the user's
            warnings.warn(f"`{name}` is now Balloon's. Rename your {origin}.", stacklevel=1)
    sys.path.insert(0, _ROOT)
    __import__(name)
    sys.path.remove(_ROOT)
