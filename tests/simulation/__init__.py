"""Random histories of one puzzle, played through the real run and submit flow with no process, disk or socket."""
