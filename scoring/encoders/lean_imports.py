"""Import this first to load spaCy and KeyBERT without torch.

Both treat torch as optional but import it when it is installed, which costs several seconds and
half a gigabyte for backends that serving never uses.
"""

import sys
from importlib import import_module


def import_without(module: str, *optional: str) -> None:
    hidden = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None: "not installed"
    try:
        import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]


import_without("thinc.compat", "torch")
import_without("keybert", "sentence_transformers", "transformers", "huggingface_hub")
