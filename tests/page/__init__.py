"""The page, in real browsers. It is a package so that its tests can share them."""
