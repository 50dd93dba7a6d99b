"""Email addresses, which a receipt would publish for good."""

from entropy_core.draws.spec import DrawSpec

from .patterns import matches, occurrences


def has_address(text: str) -> bool:
    return "@" in text and any(not matches("not_a_domain", found["domain"]) for found in occurrences("address", text))


def publishes_address(spec: DrawSpec, description: str = "") -> bool:
    """Whether the receipt of a draw would hold an address."""
    return has_address(description) or has_address(spec.canonical.decode().replace("\\n", " "))
