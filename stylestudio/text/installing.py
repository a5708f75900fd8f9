"""Getting spaCy's pipeline and WordNet: the official way, else from the system or conda-forge.

A route fills a scratch folder. What it brought is then moved into place in one step, so that an interrupted
set-up leaves nothing that looks installed.
"""

import importlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import urllib.error
import urllib.request
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from stylestudio.errors import ModelUnavailable
from stylestudio.progress import report
from stylestudio.text import resources
from stylestudio.text.resources import PIPELINE

SYSTEM_WORDNET = Path("/usr/share/wordnet")

_OFFICIAL_HOST = "https://raw.githubusercontent.com/"  # Both downloaders start with an index there.

# WordNet's 45 lexicographer files, in order. NLTK needs them listed, and Debian's package has no such list.
_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group location "
    "motive object person phenomenon plant possession process quantity relation shape state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion perception "
    "possession social stative weather"
)
_LEXNAMES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)


class RouteFailed(Exception):
    """One way of getting a resource did not work. The message says why."""


@dataclass(frozen=True)
class Resource:
    name: str
    find: Callable[[], Path | None]
    routes: dict[str, Callable[[Path], None]]
    place: Callable[[Path], None]


def install(resource: Resource) -> str | None:
    """The route that brought it, or None if it was already there."""
    if resource.find():
        return None
    failures = []
    for route, fetch in resource.routes.items():
        report(f"Getting {resource.name} from {route}")
        try:
            with tempfile.TemporaryDirectory(prefix="stylestudio-", ignore_cleanup_errors=True) as scratch:
                fetch(Path(scratch))
                resource.place(Path(scratch))
        except (RouteFailed, OSError, zipfile.BadZipFile) as error:
            failures.append(f"  {route}: {error}")
        else:
            return route
    raise ModelUnavailable(
        "\n".join([f"Could not get {resource.name}.", *failures, "Check the connection and run this again."])
    )


def _spacy_download(scratch: Path) -> None:
    _check_official_host()
    _run([sys.executable, "-m", "spacy", "download", PIPELINE, "--no-deps", f"--target={scratch}"], scratch)


def _nltk_download(scratch: Path) -> None:
    _check_official_host()
    code = "import nltk, sys; sys.exit(not nltk.download('wordnet', download_dir=sys.argv[1], quiet=True))"
    _run([sys.executable, "-c", code, str(scratch)], scratch, NLTK_DATA=str(scratch))


def _check_official_host() -> None:
    """The downloaders wait for minutes on a network that drops packets."""
    try:
        urllib.request.urlopen(urllib.request.Request(_OFFICIAL_HOST, method="HEAD"), timeout=8).close()
    except urllib.error.HTTPError:
        return
    except OSError as error:
        raise RouteFailed(f"GitHub cannot be reached ({getattr(error, 'reason', error)})") from error


def _conda_forge(package: str, scratch: Path) -> None:
    tool = next((name for name in ("micromamba", "mamba", "conda") if shutil.which(name)), None)
    if tool is None:
        raise RouteFailed("micromamba, mamba and conda are not installed")
    command = [tool, "create", "--yes", "--prefix", str(scratch / "environment")]
    command += ["--override-channels", "--channel", "conda-forge", package]
    if tool == "micromamba":  # conda links a Python package only beside a Python.
        command.append("--no-deps")
    _run(command, scratch, seconds=1800)


def _debian_wordnet(scratch: Path) -> None:
    """Unpacks the package without installing it, so it needs no root."""
    if (SYSTEM_WORDNET / "data.noun").is_file():
        shutil.copytree(SYSTEM_WORDNET, scratch / "wordnet")
        return
    apt = ["apt-get", "-o", "Acquire::Retries=0", "-o", "Acquire::http::Timeout=10"]
    try:
        _run([*apt, "download", "wordnet-base"], scratch)
    except RouteFailed:  # A fresh container has no package lists, so it gets some of its own.
        (scratch / "lists" / "partial").mkdir(parents=True)
        apt += ["-o", f"Dir::State::lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch / 'lists'}"]
        _run([*apt, "-o", "APT::Update::Error-Mode=any", "update"], scratch)
        _run([*apt, "download", "wordnet-base"], scratch)
    _run(["dpkg-deb", "--extract", str(_only(scratch, "wordnet-base*.deb")), "unpacked"], scratch)


def _run(command: Sequence[str], folder: Path, *, seconds: int = 600, **environment: str) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise RouteFailed(f"{command[0]} is not installed")
    try:
        finished = subprocess.run(
            [program, *command[1:]],
            cwd=folder,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired as error:
        raise RouteFailed(f"no result after {seconds} seconds") from error
    if finished.returncode:
        said = (finished.stderr.strip() or finished.stdout.strip()).splitlines()
        raise RouteFailed(said[-1].strip()[:300] if said else f"exit status {finished.returncode}")


def _only(scratch: Path, pattern: str) -> Path:
    found = next(scratch.rglob(pattern), None)
    if found is None:
        raise RouteFailed(f"the download holds no {pattern}")
    return found


def _place_pipeline(scratch: Path) -> None:
    package = _only(scratch, f"{PIPELINE}/meta.json").parent
    site_packages = Path(sysconfig.get_path("purelib"))
    home = site_packages if os.access(site_packages, os.W_OK) else resources.cache_folder()
    for part in (*package.parent.glob(f"{PIPELINE}-*.dist-info"), package):
        _move_in(part, home / part.name)
    importlib.invalidate_caches()


def _place_wordnet(scratch: Path) -> None:
    if archive := next(scratch.rglob("wordnet.zip"), None):
        shutil.unpack_archive(archive, scratch / "unzipped")
    folder = _only(scratch, "wordnet/data.noun").parent
    if not (folder / "lexnames").exists():
        category = {"noun": 1, "verb": 2, "adj": 3, "adv": 4}
        lines = (f"{n:02}\t{name}\t{category[name.split('.')[0]]}\n" for n, name in enumerate(_LEXNAMES))
        (folder / "lexnames").write_text("".join(lines), encoding="utf-8")
    if not (folder / "index.sense").exists():
        (folder / "index.sense").touch()  # Or `nltk.corpus.wordnet` would fail for others who find this copy.
    home = Path(sys.prefix) if os.access(sys.prefix, os.W_OK) else resources.cache_folder()
    _move_in(folder, home / "nltk_data" / "corpora" / "wordnet")


def _move_in(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".") as beside:
        copy = shutil.copytree(source, Path(beside, destination.name))
        shutil.rmtree(destination, ignore_errors=True)  # At most the remains of a broken copy.
        copy.rename(destination)


RESOURCES = (
    Resource(
        resources.PIPELINE_LABEL,
        resources.find_pipeline,
        {
            "spacy download": _spacy_download,
            "conda-forge": lambda scratch: _conda_forge(f"spacy-model-{PIPELINE}=3.8", scratch),
        },
        _place_pipeline,
    ),
    Resource(
        resources.WORDNET_LABEL,
        resources.find_wordnet,
        {
            "nltk.download": _nltk_download,
            "the system's wordnet-base": _debian_wordnet,
            # Last, because the package holds all of NLTK's data, about 500 MB.
            "conda-forge": lambda scratch: _conda_forge("nltk_data", scratch),
        },
        _place_wordnet,
    ),
)
