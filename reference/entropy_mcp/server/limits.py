"""How much one call may ask of the server."""

MAX_VALUES = 10_000
MAX_WORDS = 1_000_000  # of the stream: about a second's work
