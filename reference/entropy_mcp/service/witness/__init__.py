"""A small witness of C2SP's tlog-witness, for a second party to run."""
