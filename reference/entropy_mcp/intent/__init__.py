"""Whether a request says what its owner meant. The spec accepts more than the product will draw without asking."""
