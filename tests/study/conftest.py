import uuid

import pytest
from sqlalchemy import create_engine, text

from benchmarks.study_servers import postgres_programs, temporary_postgres
from stylestudio.store.database import Database


@pytest.fixture(scope="session")
def postgres():
    if not (programs := postgres_programs()):
        pytest.skip("PostgreSQL is not installed: initdb is not on the PATH")
    with temporary_postgres(programs) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    """An empty store, on each database in turn."""
    url = f"sqlite:///{tmp_path / 'store.sqlite3'}"
    if request.param == "postgresql":
        server, schema = request.getfixturevalue("postgres"), f"test_{uuid.uuid4().hex}"
        engine = create_engine(server.replace("postgresql:", "postgresql+psycopg:"))
        with engine.begin() as connection:
            connection.execute(text(f"CREATE SCHEMA {schema}"))
        engine.dispose()
        url = f"{server}?options=-csearch_path={schema}"
    database = Database(url)
    yield database
    database.engine.dispose()
