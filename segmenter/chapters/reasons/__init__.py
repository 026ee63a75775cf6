"""Why a boundary is where it is, in plain words."""
