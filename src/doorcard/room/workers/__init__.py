"""The processes that do heavy work, so that no table waits for it."""
