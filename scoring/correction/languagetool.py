"""A private LanguageTool server on loopback, which lives and dies with this process."""

import os
import re
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from language_tool_python import LanguageTool
from language_tool_python.exceptions import LanguageToolError

from scoring.correction.chunker import (
    QUICK_CHUNKER,
    is_quick_chunker_damaged,
    provide_quick_chunker,
)
from scoring.correction.java import JavaProcess
from scoring.downloads.languagetool import LANGUAGETOOL, class_path
from scoring.downloads.part import MissingPartError

_CONFIG = Path(__file__).with_name("languagetool.properties")
_START_SECONDS = 120
_ENGLISH = "en-US"
_WARM_UP = "Their is a mispeled wurdd in this sentence, and and it dont matter."
_JAVA_OPTIONS = (
    "-Xmx700m",
    "-Xms300m",  # what its rules need, or it collects again and again on the way there
    "-Xmn48m",
    "-XX:MinHeapFreeRatio=20",
    "-XX:+UseCompactObjectHeaders",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",  # the optimising compiler takes a core for the first few classes
    "-XX:+ErrorFileToStdout",  # a crash's report can quote an essay, so it must reach no file
    # The rule files are full of XML entities, which Java 25 limits by default.
    "-Djdk.xml.totalEntitySizeLimit=0",
    "-Djdk.xml.entityExpansionLimit=0",
    "-Djdk.xml.entityReplacementLimit=0",
    "-Djdk.xml.maxGeneralEntitySizeLimit=0",
    "-Djdk.xml.maxParameterEntitySizeLimit=0",
)
_STYLE_CATEGORIES = {
    "STYLE", "REDUNDANCY", "PLAIN_ENGLISH", "REPETITIONS_STYLE", "CREATIVE_WRITING", "WIKIPEDIA",
    "TEXT_ANALYSIS", "BRITISH_ENGLISH", "AMERICAN_ENGLISH_STYLE",
}  # fmt: skip
_SPACING_RULES = {"WHITESPACE_RULE", "CONSECUTIVE_SPACES"}


class _NotStartedError(MissingPartError):
    def __init__(self, said: str) -> None:
        if not said or re.search("OutOfMemory|insufficient memory|reserve enough space", said):
            cause = "close other programs to free some memory, then start Marginote again"
        else:
            cause = f"show your school’s IT that Java said “{said}”"
        super().__init__(f"The grammar checker (LanguageTool) did not start: {cause}.")


@dataclass(frozen=True)
class RuleMatch:
    start: int
    end: int
    suggestions: tuple[str, ...]
    rule: str
    category: str
    issue_type: str
    message: str


class RuleChecker:
    """One server checks every language, since a second Java would cost another 300 MB."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed = False
        self._launch()

    def check(self, plain_text: str, language: str = _ENGLISH) -> list[RuleMatch]:
        """Takes `plain` text: with no astral characters, Java's offsets are Python's."""
        try:
            matches = self._connect(language).check(plain_text)
        except (LanguageToolError, _NotStartedError):
            time.sleep(0.5)  # if the server is dying under us, connecting will start another
            self._stop_if_damaged()
            matches = self._connect(language).check(plain_text)
        return [
            RuleMatch(
                match.offset,
                match.offset + match.error_length,
                tuple(match.replacements[:10]),
                match.rule_id,
                match.category,
                match.rule_issue_type,
                match.message,
            )
            for match in matches
        ]

    def warm_up(self) -> None:
        """Returns at once. Java takes seconds to load English, and waits for a text to do so."""

        def check() -> None:
            with suppress(LanguageToolError, RuntimeError):  # which the first real text reports
                self._connect(_ENGLISH).check(_WARM_UP)

        threading.Thread(target=check, name="warm-up", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._java.stop()

    def _launch(self) -> None:
        folder = LANGUAGETOOL.fetch()
        provide_quick_chunker(folder)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._clients: dict[str, LanguageTool] = {}
        server = ("org.languagetool.server.HTTPServer", "--port", str(self._port), "--config")
        jars = os.pathsep.join([QUICK_CHUNKER, *class_path()])
        self._java = JavaProcess(folder, _CONFIG, [*_JAVA_OPTIONS, "-cp", jars, *server])

    def _stop_if_damaged(self) -> None:
        """Java reads a jar only when it needs it, so a server can run on damaged ones."""
        with self._lock:
            is_whole = LANGUAGETOOL.is_ready(thorough=True)
            if not is_whole or is_quick_chunker_damaged(LANGUAGETOOL.folder):
                self._java.stop()

    def _connect(self, language: str) -> LanguageTool:
        with self._lock:
            if self._closed:
                raise RuntimeError("The grammar checker has been closed.")
            if not self._java.is_running():
                self._java.stop()
                self._launch()
            if language not in self._clients:
                client = self._new_client(language)
                client.disabled_categories = _STYLE_CATEGORIES
                client.disabled_rules = _SPACING_RULES
                self._clients[language] = client
            return self._clients[language]

    def _new_client(self, language: str) -> LanguageTool:
        """Waits for the server to answer, since it can still fail after it has opened its port."""
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline and self._java.is_running():
            with suppress(OSError, LanguageToolError):
                socket.create_connection(("127.0.0.1", self._port)).close()  # cheap to repeat
                client = LanguageTool(
                    language,
                    remote_server=f"http://127.0.0.1:{self._port}",
                    proxies={"http": "", "all": ""},  # or essays go to the system's proxy
                )
                self._java.stop_hearing()
                return client
            time.sleep(0.05)
        self._java.stop()
        raise _NotStartedError(self._java.complaint())
