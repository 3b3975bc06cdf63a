"""The command line: the parser, the five core commands and printing; and the ways in from pytest and aocd."""
