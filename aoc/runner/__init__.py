"""A day and a text in, timed results out: fresh state, timeouts, and the day's own tracebacks."""
