"""Known traps, and the rewriting of a day that lets us see it fall into one."""
