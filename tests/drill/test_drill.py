from collections import Counter

from tests.drill.audit.verdict import Verdict
from tests.drill.evening import play_evening
from tests.drill.plan import KINDS, plan


def test_a_seed_stands_for_one_plan():
    assert plan(1, 200) == plan(1, 200) != plan(2, 200)
    assert min(Counter(blow.kind for blow in plan(1, 200)).values()) == 10


def test_nothing_is_lost_to_one_fault_of_each_kind(postgres, tmp_path):
    blows = [blow._replace(seconds=min(blow.seconds, 2.5)) for blow in plan(1, len(KINDS))]
    url = postgres.new_database()
    record = play_evening(postgres, url, tmp_path, blows, seed=1, tables=4, margin=2)
    verdict = Verdict(url, record)
    assert [finding for finding in verdict.findings if not finding.is_slowness] == [], verdict
    assert {fault.kind for fault in record.faults} == set(KINDS)
    assert verdict.counts["hands"] >= 4
    assert verdict.counts["commands refused"] >= 3
