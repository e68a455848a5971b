import json
from typing import NamedTuple

import pytest

from bot.cli.main import main
from bot.store.groups import create_group
from tests.support.records import store_games


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def birdie(capsys, database_url):
    """Run the command, on the same file as the `database` fixture."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def add_group(database):
    """Store a group's games, in the forms that `store_games` takes."""

    def add(games, name="Club"):
        with database.write() as connection:
            group_id = create_group(connection, name)
        store_games(database, group_id, games)
        return group_id

    return add
