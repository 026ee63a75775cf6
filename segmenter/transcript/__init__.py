"""A caller's turns: checked, timed, and held as arrays."""
