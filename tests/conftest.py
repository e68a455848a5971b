import shutil
from contextlib import closing

import pytest
from hypothesis import settings

from bot.store.migrate import open_database
from tests.support.postgres import scratch_url

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    """Keep every test away from the host's database, .env file and the real answer feed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BIRDIE_DATABASE_URL", f"sqlite:///{tmp_path / 'birdie.db'}")
    monkeypatch.setenv("BIRDIE_ANSWERS_URL", "")
    for name in ("DISCORD_TOKEN", "BIRDIE_SHARD_COUNT", "BIRDIE_SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def empty_database_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "birdie.db"
    open_database(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def database_url(tmp_path, empty_database_file):
    shutil.copy(empty_database_file, tmp_path / "birdie.db")
    return f"sqlite:///{tmp_path / 'birdie.db'}"


@pytest.fixture
def database(database_url):
    with closing(open_database(database_url)) as opened:
        yield opened


@pytest.fixture
def postgres():
    with scratch_url() as url, closing(open_database(url)) as opened:
        yield opened
