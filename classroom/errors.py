"""What the classroom says when it will not do something."""


class RefusedError(Exception):
    """Its message is a sentence for the person who asked."""


class NotFoundError(RefusedError):
    """The same for what is gone and what is somebody else's, so that it gives nothing away."""

    def __init__(self) -> None:
        super().__init__("That is not here. It may have been deleted.")


class ChangedElsewhereError(RefusedError):
    """What the person set out to change was changed first, as in another window."""


class StorageError(Exception):
    """The database cannot be used just now. Its message is a sentence, and trying again is safe."""


class DamagedError(StorageError):
    """What is stored cannot be read, and waiting will not mend it."""
