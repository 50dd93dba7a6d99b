"""How much one call may ask of the server."""

MAX_VALUES = 10_000
MAX_WORDS = 1_000_000  # of the stream: about a second's work
TIMES_FOR_A_PROGRAM = 10  # a remote client keeps its result out of any model's context
