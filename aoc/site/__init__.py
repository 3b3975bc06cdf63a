"""adventofcode.com: the token, requests, replies, and the rules on what may be sent."""
