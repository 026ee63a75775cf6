"""The hand-set choice of title that the grammar `noun-phrases-1` makes. Only older model files run this code."""
