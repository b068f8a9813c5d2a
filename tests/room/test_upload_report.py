import io
import zipfile

from doorcard.room.importing import PROBLEMS_LISTED, read_upload
from tests.history.test_sites import STARS


def test_every_file_of_a_zip_that_gave_no_hand_is_named_however_many_problems_come_first():
    files = {
        "good.txt": STARS,
        "damaged.txt": STARS.replace("[Jd]", "[of]") * (PROBLEMS_LISTED + 50),
        "holdem.txt": STARS.replace("7 Card Stud Hi/Lo", "Hold'em").replace(
            "3rd STREET", "HOLE CARDS"
        )
        * 2,
        "notes.txt": "Fold more.",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    hands, report = read_upload(packed.getvalue(), "week.zip")
    assert (len(hands), report.failed, report.skipped) == (1, PROBLEMS_LISTED + 50, 3)
    holdem, notes = report.problems[PROBLEMS_LISTED:]
    assert holdem.startswith("week.zip/holdem.txt: ")
    assert holdem.endswith("(2 times)")
    assert notes.startswith("week.zip/notes.txt: ")
