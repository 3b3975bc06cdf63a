"""The loop behind `play` and `watch`: runs on every save, and single keys between them."""
