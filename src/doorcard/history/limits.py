"""Limits on what is read. Each is well above what real hands need, and bounds the work."""

MAX_ACTIONS = 1_000
"""In one hand, counting deals and shows. Eight players who cap every street make about 250."""
MAX_HAND_CHARACTERS = 100_000
MAX_LINE_CHARACTERS = 1_000
MAX_NAME_CHARACTERS = 100

MAX_PHH_CHARACTERS = 32_000_000
MAX_TOML_DEPTH = 10
"""The parts of a dotted key, and the levels of nested lists and tables."""
MAX_TOML_WORD = 100
"""The characters of a number or an unquoted key."""

MAX_UNPACKED_BYTES = 64_000_000
MAX_UNPACKED_FILES = 5_000
MAX_CONTAINER_DEPTH = 3
"""Zips and emails inside each other."""
MAX_MAIL_BYTES = 16_000_000
MAX_MAIL_LINES = 500_000
MAX_MAIL_PARTS = 100
