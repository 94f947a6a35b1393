"""Resolve LanguageTool's dependencies and write each jar's coordinate and checksum."""

from lab.command import work_folder
from scoring.downloads.inventory import sha256
from scoring.downloads.languagetool import PINS, VERSION, maven

# The server does not start without Spanish, Catalan and Portuguese.
_LANGUAGES = ("en", "ar", "es", "ca", "pt")


def main() -> None:
    context = maven(work_folder("maven"))
    server = context.create_dependency(
        f"org.languagetool:languagetool-server:{VERSION}",
        exclusions=[context.project("org.languagetool", "language-all")],
    )
    languages = [
        context.create_dependency(f"org.languagetool:language-{code}:{VERSION}")
        for code in _LANGUAGES
    ]
    direct, indirect = context.resolver.resolve([server, *languages])
    artifacts = [dependency.artifact for dependency in (*direct, *indirect)]
    PINS.write_text(
        "".join(
            f"{a.groupId}:{a.artifactId}:{a.version} {sha256(a.resolve())}\n" for a in artifacts
        ),
        "utf-8",
    )


if __name__ == "__main__":
    main()
