from collections import Counter
from itertools import chain

import pytest

from tests.drill.audit.report import Report
from tests.drill.plan import KINDS, in_parts, plan
from tests.drill.run import run_drill


def test_a_seed_stands_for_one_plan():
    assert plan(1, 200) == plan(1, 200) != plan(2, 200)
    assert min(Counter(planned.kind for planned in plan(1, 200)).values()) == 10


def test_nothing_is_lost_to_one_fault_of_each_kind(postgres, tmp_path):
    planned_faults = [
        planned._replace(seconds=min(planned.seconds, 2.5)) for planned in plan(1, len(KINDS))
    ]
    url = postgres.new_database()
    record = run_drill(postgres, url, tmp_path, planned_faults, seed=1, tables=4, margin=2)
    report = Report(url, record)
    assert [finding for finding in report.findings if not finding.is_slowness] == [], report
    assert {fault.kind for fault in record.faults} == set(KINDS)
    assert report.counts["hands"] >= 4
    assert report.counts["commands refused"] >= 3


@pytest.mark.parametrize(("faults", "jobs", "parts"), [(1000, 3, 9), (200, 1, 2), (2, 3, 2)])
def test_the_clusters_share_out_the_whole_plan(faults, jobs, parts):
    shares = in_parts(plan(1, faults), jobs)
    assert (len(shares), [*chain(*shares)]) == (parts, plan(1, faults))
