"""Copies of LanguageTool's two OpenNLP models, set to follow only their best guess.

As shipped they follow several at once. That takes a fifth of LanguageTool's time, and changes about
one match in a thousand. The copies go first on Java's class path.
"""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from scoring.downloads.languagetool import class_path

QUICK_CHUNKER = ".quick-chunker.jar"  # a part's inventory passes over such names
_MODELS = {"opennlp-chunk-models": "en-chunker.bin", "opennlp-postag-models": "en-pos-maxent.bin"}


def provide_quick_chunker(folder: Path) -> None:
    if (folder / QUICK_CHUNKER).exists() and not is_quick_chunker_damaged(folder):
        return
    with suppress(OSError):  # a cache that cannot be written to is only slower
        draft = folder / f".{uuid4().hex}"
        with ZipFile(draft, "w") as copies:
            for package, model in _MODELS.items():
                with ZipFile(folder / next(jar for jar in class_path() if package in jar)) as jar:
                    copies.writestr(model, _with_one_guess(jar.read(model)))
        draft.replace(folder / QUICK_CHUNKER)


def is_quick_chunker_damaged(folder: Path) -> bool:
    try:
        with ZipFile(folder / QUICK_CHUNKER) as copies:
            return copies.testzip() is not None
    except FileNotFoundError:
        return False
    except BadZipFile:
        return True


def _with_one_guess(model: bytes) -> bytes:
    with ZipFile(BytesIO(model)) as old, ZipFile(copy := BytesIO(), "w") as new:
        for name in old.namelist():
            setting = b"BeamSize=1\n" if name == "manifest.properties" else b""
            new.writestr(name, old.read(name) + setting)
    return copy.getvalue()
