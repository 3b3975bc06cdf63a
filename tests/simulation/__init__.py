"""Random histories of one puzzle, played through the real submit service with no process, disk or socket."""
