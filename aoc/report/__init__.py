"""Events out: to the terminal, as JSON, as an exit code, and as tables and plots."""
