"""The steps that several commands share, joining workspace, runner, site and report."""
