"""Scratch databases on the PostgreSQL server that BIRDIE_TEST_POSTGRES names, if any."""

import os
import uuid
from contextlib import contextmanager

import pytest

SERVER = os.environ.get("BIRDIE_TEST_POSTGRES")
"""Such as postgresql://postgres@127.0.0.1:5432"""


def administer(sql):
    import psycopg

    with psycopg.connect(f"{SERVER}/postgres", autocommit=True) as connection:
        connection.execute(sql)


@contextmanager
def scratch_url():
    if not SERVER:
        pytest.skip("needs a PostgreSQL server in BIRDIE_TEST_POSTGRES, as .ci/run starts")
    name = f"birdie_{uuid.uuid4().hex}"
    administer(f"CREATE DATABASE {name}")
    try:
        yield f"{SERVER}/{name}"
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
