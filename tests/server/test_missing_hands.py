"""A hand that is not there, or cannot be read, spoils nothing else."""

import time
from contextlib import closing

from doorcard.store import Database
from doorcard.store.schema import events
from doorcard.table import commands
from tests.server.visiting import Visitor
from tests.serving import Server
from tests.staging import Stage, new_visitor
from tests.store.test_damage import change, with_fields


def test_study_leaves_out_a_damaged_table_and_an_unknown_hand_is_a_404_page(place, tmp_path):
    (token, ann), (_, bob) = new_visitor(place), new_visitor(place)
    for name, cards in (("damaged", "As Ah 2c Ks Kh 8c"), ("sound", "Qs Qh 3c Js Jh 9c")):
        stage = Stage(ann, bob, now=time.time()).deal(cards).play("complete 5, fold")
        stage.deal().host(commands.Run("pause")).save(place, name)
    with closing(Database.open(place)) as database:
        illegal = with_fields(action="raise 999")
        change(database, events, "body", illegal, table_id="damaged", kind="Acted")
    with Server(place, output=tmp_path / "server.log") as server:
        http = Visitor(server.url).http
        http.cookies.clear()
        http.cookies.set("doorcard", token)
        stats = http.get("/api/stats").json()
        assert (stats["hands"], stats["unreadable_tables"]) == (1, 1)
        export = http.get("/api/tables/damaged/export?form=phh")
        assert (export.status_code, "is damaged" in export.text) == (503, True)
        page = http.get("/hands/nothing", headers={"Accept": "text/html"})
        assert (page.status_code, "There is no hand here" in page.text) == (404, True)
        assert page.headers["content-type"].startswith("text/html")
