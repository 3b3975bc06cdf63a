"""What is kept for each account, outside any workspace, in the places and formats of advent-of-code-data."""
