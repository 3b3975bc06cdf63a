"""What the commands do, joining workspace, runner, account and site. A flow yields events, and never prints."""
