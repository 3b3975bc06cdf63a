"""The user's files: where they are, how they are read, and how they are added to."""
