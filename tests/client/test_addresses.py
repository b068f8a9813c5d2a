import pytest

from doorcard.client import AddressError, Visitor, kept_token, table_address


@pytest.mark.parametrize(
    ("url", "room"),
    [
        ("http://192.0.2.5:7577/t/a-B_1", "http://192.0.2.5:7577"),
        (" HTTPS://Cards.Example:443/t/a-B_1/?from=chat#top\n", "https://cards.example"),
        ("http://[::1]:7577/t/a-B_1", "http://[::1]:7577"),
        ("https://bücher.example/t/a-B_1", "https://xn--bcher-kva.example"),
    ],
)
def test_an_invitation_gives_its_room_and_table(url, room):
    assert table_address(url) == (room, "a-B_1")


@pytest.mark.parametrize(
    "url",
    [
        *(
            "",
            "cards.example/t/x",
            "ftp://cards.example/t/x",
            "http://cards.example",
            "http:///t/x",
        ),
        *("http://[::1/t/x", "http://a:99999/t/x", "http://a b/t/x", "http://a..b/t/x"),
    ],
)
def test_anything_else_is_refused(url):
    with pytest.raises(AddressError, match="not a table's address"):
        table_address(url)


def test_a_token_that_could_not_be_a_cookie_is_refused():
    with pytest.raises(ValueError, match="43 letters"):
        Visitor("http://cards.example", token="a\r\nb")


def test_each_room_and_each_player_has_a_private_token_that_lasts(tmp_path):
    folder = tmp_path / "tokens"
    token = kept_token(folder, "https://cards.example")
    assert kept_token(folder, "https://CARDS.example:443/") == token
    others = ["http://cards.example", "https://cards.example:8443", "https://other.example"]
    tokens = {kept_token(folder, room) for room in others}
    assert len({token, kept_token(folder, "https://cards.example", "bot"), *tokens}) == 5
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}


def test_a_damaged_token_is_replaced(tmp_path):
    kept_token(tmp_path, "https://cards.example")
    for file in tmp_path.iterdir():
        file.write_bytes(b"\xff half")
    token = kept_token(tmp_path, "https://cards.example")
    assert len(token) == 43
    assert kept_token(tmp_path, "https://cards.example") == token
