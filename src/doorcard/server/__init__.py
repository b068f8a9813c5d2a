"""HTTP and WebSocket. The page that it serves is in ``web/``."""
