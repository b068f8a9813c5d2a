import random

import pytest

from doorcard import Action
from doorcard.bots import UnknownBotError, house_bot, load_bot
from doorcard.bots.validation import BotError, legal_action
from tests.dealing import play
from tests.server.visiting import Visitor
from tests.serving import Server

RAISER = "class Mine:\n    def act(self, view, rng):\n        return view.legal_actions[-1]\n"
VIEW = play(["As Ad 7c", "Kh Qh Jh"]).view(0)


@pytest.fixture
def bot_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "restores-the-path")

    def load(source, name="bot.py:Mine"):
        (tmp_path / "bot.py").write_text(source)
        return load_bot(name)

    return load


@pytest.mark.parametrize(
    "source",
    [
        RAISER,
        RAISER.replace("Mine", "Kind") + "Mine = Kind()",
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
        + RAISER
        + "    nerve: int = 1",
        RAISER + "if __name__ == '__main__': raise SystemExit",
    ],
)
def test_a_bot_is_loaded_from_its_file(bot_in, source):
    assert bot_in(source).act(VIEW, random.Random()) == Action.parse("complete 5")


def test_a_bot_can_import_the_file_beside_it(bot_in, tmp_path):
    (tmp_path / "neighbour_of_a_bot.py").write_text(RAISER)
    assert bot_in("from neighbour_of_a_bot import Mine").act(VIEW, None).is_aggressive


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("", "gone.py:Mine", "Cannot read gone.py: No such file or directory."),
        ("", "bot.py", "'bot.py' needs both a file and a class, like bot.py:MyBot."),
        ("", "bot.py:Mine", "bot.py has no Mine: nothing in it has an act method."),
        (RAISER, "bot.py:mine", "bot.py has no mine: choose Mine."),
        (
            "class Mine: pass",
            "bot.py:Mine",
            "Mine in bot.py is no bot: give it a method act(self, view, rng).",
        ),
        (
            "\nclass Mine",
            "bot.py:Mine",
            "Cannot load bot.py: SyntaxError: expected ':' (bot.py, line 2).",
        ),
        (
            "raise ValueError('two\\nlines')",
            "bot.py:Mine",
            "Cannot load bot.py: ValueError: two lines (bot.py, line 1).",
        ),
        (
            RAISER + "    def __init__(self): raise SystemExit(3)",
            "bot.py:Mine",
            "Mine() raised SystemExit: 3 (bot.py, line 4).",
        ),
    ],
)
def test_a_file_that_gives_no_bot_is_refused_in_one_line(bot_in, source, name, message):
    with pytest.raises(UnknownBotError) as caught:
        bot_in(source, name)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("None", "Mine returned None, not an Action from view.legal_actions."),
        ("Action.parse('fold')", "Mine chose fold, which is not legal: it had bring-in 2, comp"),
        ("rng.choice([])", "empty sequence (bot.py, line 4)."),
    ],
)
def test_a_bad_answer_is_told_in_one_line(bot_in, answer, message):
    bot = bot_in("from doorcard import Action\n" + RAISER.replace("view.legal_actions[-1]", answer))
    with pytest.raises(BotError) as caught:
        legal_action(bot, "Mine", VIEW, random.Random())
    assert message in str(caught.value)


def test_a_house_bot_is_never_a_file(tmp_path):
    (tmp_path / "bot.py").write_text(RAISER)
    with pytest.raises(UnknownBotError, match="There is no bot"):
        house_bot(f"{tmp_path}/bot.py:Mine")


def test_the_server_loads_no_file_that_a_visitor_names(tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "bot.py").write_text(f"open({str(ran)!r}, 'w').close()\n{RAISER}")
    with Server(tmp_path / "room.sqlite") as server:
        host = Visitor(server.url)
        host.join(host.new_table()).send("sit", name="Ann")
        assert "There is no bot" in host.send("add_bot", bot=f"{tmp_path}/bot.py:Mine")
        assert host.send("add_bot", bot="novice") is None
        host.socket.close()
    assert not ran.exists()
    load_bot(f"{tmp_path}/bot.py:Mine")
    assert ran.exists()
