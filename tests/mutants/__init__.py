"""`make mutants`: small mistakes are planted in the reference, and only the vectors may catch them."""
