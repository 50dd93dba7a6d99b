"""What every document has. Reading one checks only its form: `verify` says whether it is true."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, Unpack

from ..encoding import Object, canonical, compact
from ..errors import EntropyError
from ..lazy import lazy_property

if TYPE_CHECKING:
    from ..verify.expect import Expectations
    from ..verify.verdicts import Report

Input = str | bytes | Object  # JSON text, a parsed value, a code or a link
R = TypeVar("R", bound="Report[Any]")


@dataclass(frozen=True, eq=False, repr=False)
class Document(ABC, Generic[R]):
    """An immutable value: whatever it hands out is a copy.

    Reading, codes and verifying all build on documents, so the methods that lead there import them late.
    """

    from_code: bool = field(default=False, kw_only=True)

    @abstractmethod
    def to_dict(self) -> Object:
        """The document as JSON."""

    def to_json(self) -> str:
        return compact(self.to_dict())

    @lazy_property
    def canonical(self) -> bytes:
        return canonical(self.to_dict())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.canonical == other.canonical

    def __hash__(self) -> int:
        return hash(self.canonical)

    @classmethod
    def from_json(cls, given: Input) -> Self:
        """From JSON text, a parsed value, a saved result, a code or a link."""
        from .reading import read

        document = read(given)
        if not isinstance(document, cls):
            name = type(document).__name__
            raise EntropyError("unreadable", f"This is a {name.lower()}. Read it with {name}.from_json.")
        return document

    @lazy_property
    def code(self) -> str:
        from .codes import encode

        return encode(self)

    def verify(self, **expect: Unpack["Expectations"]) -> R:
        """The verdict, which is false if the document is invalid. It reads no setting, file or clock."""
        from ..verify import Expect, verify

        return verify(self, Expect.from_user(expect))
