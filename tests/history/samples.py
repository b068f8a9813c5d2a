"""Small histories for tests to vary, and a way to read them without a file."""

import io
import zipfile
from pathlib import Path, PurePath

from doorcard.history.reading import read_stream

CASES = Path(__file__).parent / "cases"
CONTROL = (CASES / "control.txt").read_text("utf-8")
SHOWDOWN = (CASES / "muck-at-showdown.txt").read_text("utf-8")
GERMAN = (CASES / "german.txt").read_text("utf-8")

# As the site writes it: the total leaves out both fees, and the winners are named twice.
CARDROOM = """\
Hand #2000000002 - 7Stud H/L(Fixed Limit) - $2.00/$4.00 - 2026/03/14 20:15:00 UTC
St. Maple 8-max
Seat 1: Ann ($50.00)
Seat 2: Bob ($4.25)
Seat 3: Cy will be allowed to play after the button
Seat 4: Di ($9.00) is sitting out
Dealt to Ann [4s]
Ann posts ante $0.25
Bob posts ante $0.25
*** 3rd STREET ***
Main pot $0.50 | Rake $0.00
Dealt to Ann [As 2s 4d]
Dealt to Bob [3c]
Bob brings in $0.75
Ann raises $2.00 to $2.00
Bob raises $3.25 to $4.00 and is all-in
Ann calls $2.00
*** 4th STREET ***
Main pot $8.10 | Rake $0.40
Dealt to Ann [As 2s 4d] [5h]
Dealt to Bob [3c] [3d]
*** 5th STREET ***
Dealt to Ann [As 2s 4d 5h] [7c]
Dealt to Bob [3c 3d] [Th]
*** 6th STREET ***
Dealt to Ann [As 2s 4d 5h 7c] [Kd]
Dealt to Bob [3c 3d Th] [Kh]
*** 7th STREET ***
Dealt to Ann [As 2s 4d 5h 7c Kd] [Qd]
*** SHOW DOWN ***
Ann shows [As 2s 4d 5h 7c Kd Qd] (HI - high card Ace [As Kd Qd 7c 5h] | LO - [7,5,4,2,1])
Bob shows [9c 9d 3c 3d Th Kh Js] (HI - two pair, Nines and Threes [9d 9c 3d 3c Kh])
Bob collected $4.05 from main pot
Ann collected $4.05 from main pot
*** SUMMARY ***
Total pot $8.10 | Rake $0.30 | JP Fee $0.10
Seat 1: Ann showed [As 2s 4d 5h 7c Kd Qd] and won $4.05 with LO - [7,5,4,2,1]
Seat 2: Bob showed [9c 9d 3c 3d Th Kh Js] and won $4.05 with HI - two pair
"""


def read(data, name="hands.txt"):
    data = data.encode() if isinstance(data, str) else data
    return list(read_stream(io.BytesIO(data), PurePath(name)))


def records(data, name="hands.txt"):
    """Each hand's record, or the message about it."""
    return [getattr(found, "record", None) or str(found) for found in read(data, name)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
