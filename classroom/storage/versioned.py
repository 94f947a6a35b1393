"""Values stored as JSON, each inside an envelope that names its version.

To change a stored type in any way, raise `Version` and add a migration that rewrites the values.
Reading accepts today's version alone, and refuses a key that it does not know.
"""

from threading import Lock
from typing import Generic, Literal, TypeVar, get_args

from cachetools import LRUCache, cached
from pydantic import BaseModel, ValidationError
from sqlalchemy import Dialect, Text, TypeDecorator

from classroom.errors import DamagedError

Version = Literal[3]
VERSION: Version = get_args(Version)[0]
_Extra = Literal["ignore", "forbid"]
_Stored = TypeVar("_Stored")
_CHARACTERS_REMEMBERED = 10_000_000  # of JSON: a year of one class, and one assignment of five


class _Envelope(BaseModel, Generic[_Stored]):
    version: Version
    value: _Stored


@cached(LRUCache(_CHARACTERS_REMEMBERED, getsizeof=lambda found: found[1]), lock=Lock())
def _parsed(
    envelope: type[_Envelope[BaseModel]], text: str, extra: _Extra
) -> tuple[BaseModel, int]:
    """With its size. Every click reads the same values again, and they are frozen."""
    return envelope.model_validate_json(text, extra=extra).value, len(text)


class Json(TypeDecorator[BaseModel]):
    impl = Text
    cache_ok = True

    def __init__(self, model: type[BaseModel], *, is_excerpt: bool = False) -> None:
        """An excerpt reads only some of a value's keys, for speed, and is never written back."""
        super().__init__()
        self.model, self.is_excerpt = model, is_excerpt
        self._envelope: type[_Envelope[BaseModel]] = _Envelope[model]  # type: ignore[valid-type]

    def process_bind_param(self, value: BaseModel | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return self._envelope(version=VERSION, value=value).model_dump_json()

    def process_result_value(self, value: str | None, dialect: Dialect) -> BaseModel | None:
        if value is None:
            return None
        try:
            extra: _Extra = "ignore" if self.is_excerpt else "forbid"
            return _parsed(self._envelope, value, extra)[0]
        except ValidationError as error:
            place = ".".join(map(str, [self.model.__name__, *error.errors()[0]["loc"]]))
            raise DamagedError(
                f"Some stored work holds something that this Marginote does not know ({place}), "
                "so it was left as it is: update Marginote, or restore a backup."
            ) from None  # the cause would put an essay in the log
