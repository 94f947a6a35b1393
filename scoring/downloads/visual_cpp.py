"""Microsoft's C++ runtime, which ONNX Runtime and torch need on Windows and do not bring."""

import ctypes
import sys

from scoring.downloads.causes import INSTALL_VISUAL_CPP
from scoring.downloads.part import MissingPartError


def require_visual_cpp() -> None:
    """Other wheels carry only the first of these files, so there is no copy to borrow."""
    if sys.platform == "win32":
        for library in ("msvcp140.dll", "msvcp140_1.dll"):
            try:
                ctypes.WinDLL(library)
            except OSError:
                raise MissingPartError(
                    f"This computer lacks {library.upper()}: {INSTALL_VISUAL_CPP}."
                ) from None
