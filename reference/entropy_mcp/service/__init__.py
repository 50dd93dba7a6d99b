"""What an operator runs: the HTTP server with its tokens, OAuth and metrics, and our witness."""
