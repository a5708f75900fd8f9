"""The app starts as a Space starts it."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest
from gradio_client import Client

from tests.backends.model_server import model_server
from tests.support import SHOUTING, Server
from tests.test_packaging import ROOT, run

pytestmark = [pytest.mark.model, pytest.mark.timeout(900)]

UV = sys.executable, "-m", "uv"
# ZeroGPU needs an older torch, in its CUDA build of 3 GB.
TORCH = {"cpu": f"torch=={version('torch').partition('+')[0]}", "zero-gpu": "torch<2.12"}


def imitated(server, **options):
    with closing(Client(server.url, verbose=False, analytics_enabled=False)) as client:
        return client.predict(["The coffee is cold today."], SHOUTING, api_name="/imitate", **options)[0]


@pytest.fixture
def space(request, tmp_path, monkeypatch):
    """The last commit, and an environment with what a Space of that hardware installs."""
    if not (ROOT / ".git").exists() or sys.platform != "linux":
        pytest.skip("this is not a git checkout on Linux")
    run("git", "archive", "HEAD", "--output", tmp_path / "copy.tar", cwd=ROOT)
    shutil.unpack_archive(tmp_path / "copy.tar", copy := tmp_path / "copy")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PYENV_VERSION", "3.12")
    python = (folder := ROOT / ".venv" / f"space-{request.param}") / "bin" / "python"
    made = subprocess.run([*UV, "venv", "--allow-existing", "--python", "3.12", folder], capture_output=True)
    if made.returncode and not os.environ.get("CI"):
        pytest.skip("Python 3.12 is not installed")
    platform = ("gradio[oauth,mcp]", "spaces", TORCH[request.param])
    run(*UV, "pip", "install", "--python", python, "-r", copy / "requirements.txt", *platform)
    server = Server(tmp_path / "server.log", "--public")
    server.command, server.folder = (python, "app.py"), copy
    return server


@pytest.mark.parametrize("space", ["cpu"], indirect=True)
def test_a_bare_copy_serves_and_rewrites_with_only_its_requirements_under_python_3_12(space):
    with space as server:
        result = imitated(server)
    assert "COFFEE" in result["output"]
    assert "SmolLM2" in result["models"]["rewriter"]
    assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("space", ["zero-gpu"], indirect=True)
def test_every_model_is_on_the_emulated_gpu_before_the_first_visitor(space, tmp_path, monkeypatch):
    with model_server(lambda call: call.reply("")) as platform:
        for name, value in {
            "SPACES_ZERO_GPU": "true",
            "SPACES_ZERO_DEVICE_API_URL": f"http://127.0.0.1:{platform.server_port}",
            "ZEROGPU_OFFLOAD_DIR": tmp_path / "packed",
            "ZEROGPU_MMAP_AUTOPRUNE_PATTERN": tmp_path / "nothing",  # Or it deletes the downloaded models.
        }.items():
            monkeypatch.setenv(name, str(value))
        with space as server:
            assert "COFFEE" in imitated(server, quick=True)["output"]
    assert [call.path for call in platform.calls] == ["/startup-report"]  # So the rules borrowed no GPU.
    assert sum(file.stat().st_size for file in (tmp_path / "packed").iterdir()) > 10**9
    assert "Nothing is loaded" not in server.log.read_text()
    assert "Traceback" not in server.log.read_text()
