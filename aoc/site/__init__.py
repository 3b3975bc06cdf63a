"""adventofcode.com: the token, the requests, and what advent-of-code-data keeps for each account."""
