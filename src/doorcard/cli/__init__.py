"""The doorcard command: one module for each subcommand."""
