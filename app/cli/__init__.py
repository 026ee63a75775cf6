"""The commands of `segmenter`. Training and evaluation are imported only by the commands that use them."""
