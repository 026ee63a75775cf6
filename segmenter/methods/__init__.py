"""The three ways to score breaks. Choosing boundaries from the scores is the same for all."""
