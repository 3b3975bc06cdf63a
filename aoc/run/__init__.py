"""One day from its examples to its stars, and many days at once. These yield events, and never print."""
