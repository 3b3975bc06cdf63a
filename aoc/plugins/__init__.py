"""The entry points through which other tools run a workspace's days."""
