"""Results out: to the terminal, as JSON, and as tables and plots."""
