"""Days that are plain scripts: giving them the input, and reading their answers."""
