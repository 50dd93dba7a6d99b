"""What every layer of the product shares."""
