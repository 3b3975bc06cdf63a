"""One folder for each feature. Each attaches itself in its `register`, and the core works without any of them."""
