"""One immutable type for each document, with its JSON and its code, and the cryptography that they are made of."""
