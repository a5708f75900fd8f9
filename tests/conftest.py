import gc
import os
import random
import secrets
import shutil
import uuid
from pathlib import Path

import pytest
from sqlalchemy import create_engine, text

from benchmarks.study_servers import postgres_programs, temporary_postgres
from stylestudio.anonymization.registry import METHODS as ANONYMIZERS
from stylestudio.backends.runtime.catalogue import memory_bytes
from stylestudio.core.memory import limit_kernel_caches, return_freed_memory
from stylestudio.core.plugins import plugins
from stylestudio.imitation.registry import METHODS as IMITATORS
from stylestudio.store.base import Base
from stylestudio.store.database import Database
from tests.support import Server

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

gc.set_threshold(50_000)  # A full collection walks all that the libraries and dictionaries hold.


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch, request):
    """No test reads or writes the user's data, or depends on their settings."""
    for name in [name for name in os.environ if name.startswith("STYLESTUDIO_")]:
        monkeypatch.delenv(name)
    home = request.getfixturevalue("shared_home") if "server" in request.fixturenames else tmp_path / "home"
    monkeypatch.setenv("STYLESTUDIO_HOME", str(home))
    monkeypatch.setenv("STYLESTUDIO_PROFILE", "tiny")
    # Each test process would otherwise claim 70% of it all.
    monkeypatch.setenv("STYLESTUDIO_MODEL_MEMORY_GB", str(max(3, memory_bytes() / 4e9)))
    monkeypatch.setattr(secrets, "randbits", random.Random(0).getrandbits)  # So that secret seeds repeat.
    return home


@pytest.fixture(autouse=True)
def no_plugins_left():
    yield
    plugins.cache_clear()
    for methods in (IMITATORS, ANONYMIZERS):
        for name in [name for name, entry in methods.items() if entry.plugin]:
            del methods[name]


@pytest.fixture(autouse=True, scope="module")
def level_memory():
    limit_kernel_caches()
    yield
    return_freed_memory()


@pytest.fixture
def db(own_home):
    """The store that the command line and a `server` use in the same test."""
    database = Database()
    yield database
    database.engine.dispose()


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


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data in ../shared/data is not here")
    return SHARED_DATA


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def shared_server(shared_home):
    """One for each test process, so that the app and its models load once."""
    with Server(shared_home / "server.log", HOME=shared_home) as running:
        yield running


@pytest.fixture
def server(shared_server, db):
    """With an empty store."""
    yield shared_server
    with db.write() as session:
        for table in reversed(Base.metadata.sorted_tables):
            session.execute(table.delete())


@pytest.fixture
def own_server(own_home, tmp_path):
    """For a test that changes its settings, or kills it."""
    with Server(tmp_path / "server.log") as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        installed = (
            shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        )
        if not installed and not Path(playwright.chromium.executable_path).exists():
            if os.environ.get("CI"):
                pytest.fail("Chromium is not installed")
            pytest.skip("Chromium is not installed: run `.venv/bin/playwright install chromium`")
        chromium = playwright.chromium.launch(executable_path=installed)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()
