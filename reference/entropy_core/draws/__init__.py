"""From a draw spec and a seed to an outcome."""
