"""adventofcode.com: requests and pages in, values out. Nothing here reads or writes a file."""
