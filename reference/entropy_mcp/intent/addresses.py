"""Email addresses, which a receipt would publish for good."""

import re

from entropy_core.draws.spec import DrawSpec

_DOMAIN = re.compile(r"@(?<=[\w+'-]@)((?:[\w-]{1,63}+\.){1,8}(?:xn--[a-z0-9-]++|[^\W\d_]{2,63}+))(?![\w-])")
# What else is written with an @: react@18.2.0-rc.next, logo@2x.png and banner@dark.svg. None of these ends a domain.
_NOT_A_DOMAIN = re.compile(
    r"v?\d+\.\d.*|.*\.(png|jpe?g|gif|svg|webp|avif|heic|tiff?|ico|pdf|css|js|json|html?|txt|csv|service|timer)",
    re.IGNORECASE,
)


def has_address(text: str) -> bool:
    return any(not _NOT_A_DOMAIN.fullmatch(found[1]) for found in _DOMAIN.finditer(text))


def publishes_address(spec: DrawSpec, description: str = "") -> bool:
    """Whether the receipt of a draw would hold an address."""
    return has_address(description) or has_address(spec.canonical.decode().replace("\\n", " "))
