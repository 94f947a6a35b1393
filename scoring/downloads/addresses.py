"""What a school's filter must let through, as the download libraries and our settings have it."""

from pathlib import Path
from urllib.parse import urlsplit

from scoring.downloads.languagetool import maven
from scoring.downloads.spacy_model import channel


def addresses() -> list[tuple[str, str]]:
    """Each address, and what comes from it. Nothing is contacted."""
    from huggingface_hub.constants import ENDPOINT, HF_URL_HOSTS

    (jars,) = maven(Path()).remote_repos.values()
    found = [
        (_public(channel().base_url), "the English parser, from conda-forge"),
        (_public(jars), "the grammar checker, from Maven Central"),
        (_public(ENDPOINT), "the encoders, from Hugging Face"),
    ]
    if urlsplit(ENDPOINT).hostname == "huggingface.co":
        domains = sorted(host for host in HF_URL_HOSTS if host.count(".") == 1)
        found += [
            (f"https://*.{name}", "Hugging Face's servers for large files") for name in domains
        ]
    return found


def _public(url: str) -> str:
    """Without the password that a mirror's address may hold."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl().rstrip("/")
