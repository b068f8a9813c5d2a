import pytest

from tests import serving
from tests.forking import ForkedProcess
from tests.postgres import Postgres, programs


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test touches the user's real hands or tables."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "doorcard"


@pytest.fixture(autouse=True, scope="session")
def forked_servers():
    """The benchmarks, the full drill and the tests of the command still start a new Python."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(serving, "new_process", ForkedProcess)
        yield


@pytest.fixture(scope="session")
def running_postgres():
    if not programs():
        pytest.skip("PostgreSQL's server is not installed")
    # The tests crash PostgreSQL but never the machine, so nothing has to reach the disk.
    with Postgres("fsync = off") as instance:
        yield instance


@pytest.fixture
def postgres(running_postgres):
    yield running_postgres
    running_postgres.drop_databases()


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, tmp_path):
    """Where to keep a room: a test that asks for this runs on both databases."""
    if request.param == "sqlite":
        return tmp_path / "room.sqlite"
    return request.getfixturevalue("postgres").new_database()
