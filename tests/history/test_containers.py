"""Zips and saved emails."""

import html
import zipfile
from email.message import EmailMessage

import pytest

from doorcard.history import Skipped
from tests.history.samples import CONTROL, GERMAN, SHOWDOWN, read, records, zipped
from tests.history.test_files import ONE

TEXT = CONTROL.replace("Bob", "Zoë")
BOTH = records(TEXT + SHOWDOWN)


def mail(text, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.org", "PokerStars Hand #900000000001: help"
    message.set_content(text, **options)
    return message


def test_a_zip_is_read_through_its_folders_and_inner_zips():
    files = {"a/": "", "a/b/1.txt": TEXT.encode("utf-16"), "2.zip": zipped({"3": SHOWDOWN})}
    assert records(zipped(files | {"4.phh": ONE}), "any name") == BOTH + records(ONE)


def test_every_member_without_a_hand_is_named_with_its_reason():
    reasons = {
        "notes.txt": ("Call Bob", "no hand history"),
        "empty.txt": ("", "no hand history"),
        "__MACOSX/._a.phh": (b"\0\5\26\7" * 20, "no hand history"),
        "/de.txt": (GERMAN, "English"),
        "bad.phh": ("", "empty"),
        "cut.zip": (zipped({"a": TEXT})[:-30], "cut short"),
        "holdem.txt": (TEXT.replace("7 Card", "Omaha").replace("3rd STREET", "X"), "another game"),
    }
    found = read(zipped({name: data for name, (data, _) in reasons.items()}), "all.zip")
    for (name, (_, reason)), each in zip(reasons.items(), found, strict=True):
        assert str(each).replace("\\", "/").startswith(f"all.zip/{name.lstrip('/')}")
        assert reason in str(each)


@pytest.mark.parametrize("data", [zipped({}), mail("Hello").as_bytes()], ids=["zip", "mail"])
def test_a_container_with_nothing_in_it_is_named(data):
    (message,) = records(data, "nothing")
    assert message.startswith("nothing: This is no hand history")


def test_a_damaged_member_costs_only_itself():
    data = zipped({"a": TEXT, "b": SHOWDOWN}, zipfile.ZIP_STORED).replace(b"Stud", b"Stub")
    assert records(data, "z") == ["z/a: This part of the zip is damaged.", BOTH[1]]


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2"])
@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_a_mail_with_an_html_copy_is_read_once(encoding, charset):
    text = (TEXT + SHOWDOWN).replace("Ann", "Łukasz")
    message = mail(text, cte=encoding, charset=charset)
    message.add_alternative(f"<pre>{text}</pre>", subtype="html")
    assert records(message.as_bytes()) == records(text)


def test_a_mail_in_html_only():
    lines = "<br>".join(map(html.escape, (TEXT + SHOWDOWN).splitlines()))
    assert records(mail(f"<div>{lines}</div>", subtype="html").as_bytes()) == BOTH


def test_attachments_and_forwarded_mail():
    message = mail("Here are my hands.")
    message.add_attachment(mail(TEXT))
    message.add_attachment(zipped({"a": SHOWDOWN}), "application", "zip", filename="a.zip")
    message.add_attachment(b"\x89PNG\0\0\0\0", "image", "png", filename="café.png")
    *hands, picture = read(message.as_bytes(), "m.eml")
    assert [hand.record for hand in hands] == BOTH
    assert (picture, "café.png" in str(picture)) == (Skipped("other file"), True)


def test_a_mailbox_of_several_mails():
    line = b"From ann@example.org Sat Mar 14 21:00:00 2026\n"
    mails = (line + mail(text, cte="base64").as_bytes() for text in (TEXT, SHOWDOWN))
    assert records(b"\n".join(mails)) == BOTH
