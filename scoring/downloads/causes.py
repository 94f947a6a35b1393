"""Why a part could not be fetched or built, in words that tell a teacher what to do.

Three download libraries and a child process each have their own errors, and those from Rust carry
nothing but text. So the whole chain of errors is read as text.
"""

import re
import subprocess

_ASK_IT = (
    "ask your school’s IT to allow what “marginote setup --addresses” lists, or to bring the "
    "downloads on a stick"
)
INSTALL_VISUAL_CPP = (
    "install the latest “Microsoft Visual C++ Redistributable” for x64 from Microsoft’s site, or "
    "ask your school’s IT to"
)
# The first that matches is the cause: a refused certificate is a failed connection too.
_CAUSES = {
    r"No space left|quota exceeded|(os error|WinError) 112": (
        "the disk is full, so free some space on it"
    ),
    r"MemoryError|bad_alloc|not enough memory|can't allocate memory|paging file": (
        "the computer ran out of memory, so close other programs"
    ),
    r"certificate has expired|certificate expired|not yet valid|not valid yet|validity period": (
        "the server’s certificate is out of date by this computer’s clock, so check the date, "
        "and if it is right, tell your school’s IT"
    ),
    r"SSLCertVerificationError|CERTIFICATE_VERIFY_FAILED|invalid peer certificate": (
        "the network presented a certificate that this computer does not trust, so sign in to the "
        "Wi-Fi if it asks you to, or ask your school’s IT to install their filter’s certificate"
    ),
    r"ProxyError|tunnel error|Proxy Authentication": (
        f"the proxy did not let the download through, so {_ASK_IT}"
    ),
    r"Server error|server error \(|Too Many Requests": (
        "the server is busy or out of order, so try again later"
    ),
    r"ConnectionRefused|Connection refused|actively refused|gaierror|NameResolutionError|dns error"
    r"|Name or service not known|name resolution|getaddrinfo|nodename nor servname|ConnectTimeout"
    r"|is unreachable|No route to host|tcp connect error|NewConnectionError|WinError 10013": (
        "there is no connection to the internet, or a firewall blocks it, so connect to a network, "
        f"or {_ASK_IT}"
    ),
    r"Timeout|timed out|IncompleteRead|peer closed connection|end of file before message": (
        "the connection stalled or broke off, so check the network"
    ),
    r"PermissionError|Permission denied|Access is denied|Read-only file system": (
        "it is not allowed to write to its cache folder, so set MARGINOTE_CACHE to a folder that "
        "you can write to"
    ),
    r"DLL load failed|WinError 126|WinError 1114": (
        f"Windows lacks a library that it needs, so {INSTALL_VISUAL_CPP}"
    ),
    r"OfflineModeIsEnabled": "HF_HUB_OFFLINE forbids it, so unset that variable",
    # Something answered, though not with the file.
    r"pinned checksum|not found in remote repositories|Client error|client error \(|HubHTTPError"
    r"|FileMetadataError|GatewayError|ExtractError|ConnectionReset|RemoteDisconnected|SSL\w*Error"
    r"|RemoteProtocolError|TooManyRedirects": (
        f"a filter, proxy or mirror refused it or sent something else, so {_ASK_IT}"
    ),
}


def cause_of(error: BaseException) -> str:
    """The end of a sentence. What is not recognised is quoted, and never guessed at."""
    told = "\n".join(map(_told, _chain(error)))
    for signs, cause in _CAUSES.items():
        if re.search(signs, told):
            return cause
    without_passwords = re.sub(r"//[^/\s]*@", "//", told.splitlines()[0])
    return f"it failed with “{without_passwords[:200]}”, which your school’s IT may understand"


def _chain(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _told(error: BaseException) -> str:
    if not isinstance(error, subprocess.CalledProcessError):
        return f"{type(error).__name__}: {error}"
    if error.returncode == -9:  # how Linux ends a process that has taken too much memory
        return "MemoryError"
    # Only the end, since the warnings before it may speak of anything.
    last_line = (error.stderr or b"").decode(errors="replace").strip().rpartition("\n")[2]
    return last_line or f"exit status {error.returncode}"
