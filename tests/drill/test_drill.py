from collections import Counter
from itertools import chain

import pytest

from tests.drill.audit.report import Report
from tests.drill.plan import KINDS, in_parts, plan
from tests.drill.run import run_drill
from tests.drill.tampering import unnoticed
from tests.drill.tournaments import settings


def test_a_seed_stands_for_one_plan():
    assert plan(1, 200) == plan(1, 200) != plan(2, 200)
    assert min(Counter(planned.kind for planned in plan(1, 200)).values()) == 10


def test_nothing_is_lost_to_one_fault_of_each_kind(postgres, tmp_path):
    planned_faults = [
        each._replace(
            seconds=min(each.seconds, 2.5), waits_for_a_move=min(each.waits_for_a_move, 1)
        )
        for each in plan(1, len(KINDS))
    ]
    url = postgres.new_database()
    # With re-entries, the winner would wait a minute for the one who sits out.
    size = {"tables": 4, "margin": 2, "tournament": settings(ante=90, re_entries=0)}
    record = run_drill(postgres, url, tmp_path, planned_faults, seed=1, **size)
    report = Report(url, record)
    assert [finding for finding in report.findings if not finding.is_slowness] == [], str(report)
    assert {fault.kind for fault in record.faults} == set(KINDS)
    assert report.counts["hands"] >= 4
    assert report.counts["commands refused"] >= 3
    assert report.counts["tournaments with one winner"] >= 1
    assert report.counts["players moved"] >= 1
    assert unnoticed(url, record) == []


@pytest.mark.parametrize(("faults", "jobs", "parts"), [(1000, 3, 9), (200, 1, 2), (2, 3, 2)])
def test_the_clusters_share_out_the_whole_plan(faults, jobs, parts):
    shares = in_parts(plan(1, faults), jobs)
    assert (len(shares), [*chain(*shares)]) == (parts, plan(1, faults))
