"""The reference implementation of the Entropy specification.

It is pure: it uses no clock, environment, network or system randomness, and reads no file but its own schemas.
"""
