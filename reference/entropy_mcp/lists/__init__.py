"""People's files, in and out: lists, tables and pasted records."""
