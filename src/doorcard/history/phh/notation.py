"""PHH's codes for games and actions."""

from doorcard.history.record import Verb

VARIANTS = {"F7S": "stud", "F7S/8": "stud8", "FR": "razz"}
OTHER_VARIANTS = ("FT", "NT", "NS", "PO", "FO/8", "N2L1D", "F2L3D", "FB")
CODES = {Verb.BRING_IN: "pb", Verb.FOLD: "f", Verb.CHECK_OR_CALL: "cc", Verb.MUCK: "sm"}
VERBS = {code: verb for verb, code in CODES.items()}
