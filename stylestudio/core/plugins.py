"""Code that the operator brings: a function, from an entry point, a module, a file or a caller of the library.

A name alone never loads anything that was not added first, so a visitor's text cannot.
"""

import hashlib
import inspect
import logging
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.metadata import entry_points, packages_distributions, version
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType
from typing import Any

from stylestudio.core.errors import ModelUnavailable, UserError
from stylestudio.core.settings import listed_plugins

logger = logging.getLogger(__name__)

KINDS = ("method", "anonymizer", "encoder", "meaning", "attacker")

Source = str | Callable[..., Any]

_LOCATION = re.compile(r"(\w[\w.]+|.+\.py):[\w.]+")
_DEEPEST = 6


@dataclass(frozen=True)
class Plugin:
    name: str
    source: Source

    @cached_property
    def function(self) -> Callable[..., Any]:
        try:
            found = _loaded(self.source) if isinstance(self.source, str) else self.source
        except Exception as error:
            raise ModelUnavailable(f"Cannot load {self.source}: {type(error).__name__}: {error}") from error
        if not callable(found):
            raise ModelUnavailable(f"{self.source} is not a function.")
        return found

    @cached_property
    def signature(self) -> str:
        """With a digest of its code, so that a changed function does not resume the old one's run."""
        stated, function = getattr(self.function, "version", ""), self.function
        if not isinstance(self.source, str):
            code = repr(_traits(function, getattr(function, "__module__", ""), _DEEPEST)).encode()
        elif (place := self.source.rpartition(":")[0]).endswith(".py"):
            code = Path(place).read_bytes()
        else:
            code = Path(inspect.getfile(sys.modules[place])).read_bytes()
            owners = packages_distributions().get(place.partition(".")[0], [])
            stated = stated or "".join(map(version, owners[:1]))
        return f"{self.name}@{f'{stated}+' * bool(stated)}{hashlib.sha256(code).hexdigest()[:8]}"

    def answers(self, count: int, *arguments: Sequence[str], **offered: Any) -> list[Any]:
        """It must give `count` of them. Of `offered`, it is passed those that it names."""
        taken = inspect.signature(self.function).parameters
        try:
            found = self.function(
                *map(list, arguments), **{key: offered[key] for key in offered if key in taken}
            )
            found = [found] if isinstance(found, str) else list(found)
        except Exception as error:
            raise UserError(f"{self.name} failed: {type(error).__name__}: {error}") from error
        if len(found) != count:
            raise UserError(
                f"{self.name} gave {len(found)} results for {count} texts. It must give one each."
            )
        return found

    def texts(self, count: int, *arguments: Sequence[str], **offered: Any) -> list[str]:
        found = self.answers(count, *arguments, **offered)
        if others := [each for each in found if not isinstance(each, str)]:
            raise UserError(f"{self.name} gave {type(others[0]).__name__}, not text.")
        return list(map(str, found))


@cache
def plugins(kind: str) -> dict[str, Plugin]:
    """By name: those that are installed, listed in STYLESTUDIO_PLUGINS, or added since."""
    found = [Plugin(each.name, each.value) for each in entry_points(group=f"stylestudio.{kind}")]
    for entry in listed_plugins():
        own_kind, _, location = entry.partition("=")
        if own_kind not in KINDS or not _LOCATION.fullmatch(location):
            logger.warning("STYLESTUDIO_PLUGINS: '%s' is not KIND=MODULE:NAME, so it is left out.", entry)
        elif own_kind == kind:
            found.append(Plugin(_name_of(location), location))
    return {each.name: each for each in found}


def plug(kind: str, source: Source, name: str | None = None) -> str:
    """Adds a function or a location, and returns its name. Any other string is a name already."""
    if isinstance(source, str) and not _LOCATION.fullmatch(source):
        return source
    if not re.fullmatch(r"\w[\w.-]*", name := name or _name_of(source)):
        raise UserError(f"'{name}' cannot be a {kind}'s name. Give one of letters, digits and hyphens.")
    plugins(kind)[name] = Plugin(name, source)
    return name


def _name_of(source: Source) -> str:
    if isinstance(source, str):
        return source.rpartition(":")[2]
    return getattr(getattr(source, "func", source), "__name__", type(source).__name__).strip("<>")


def _loaded(location: str) -> Any:
    place, _, name = location.rpartition(":")
    if not place.endswith(".py"):
        return resolve_name(location)
    spec = spec_from_file_location(f"stylestudio_plugin_{Path(place).stem}", place)
    assert spec
    sys.modules[spec.name] = module = module_from_spec(spec)
    # Not by its loader, whose bytecode cache misses an edit that keeps the file's size and second.
    exec(compile(Path(place).read_bytes(), place, "exec"), vars(module))
    return attrgetter(name)(module)


def _traits(value: Any, module: str, depth: int) -> Any:
    """A notebook's function has no file, so it is known by its code and the plain values that it uses."""
    within = partial(_traits, module=module, depth=depth - 1)
    if isinstance(value, str | bytes | int | float | None):
        return value
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_traits(each, module, depth) for each in value.co_consts]
    if depth < 0:
        return None
    if isinstance(value, list | tuple):
        return list(map(within, value))
    if isinstance(value, dict | set | frozenset):
        return sorted(repr(within(each)) for each in (value.items() if isinstance(value, dict) else value))
    if isinstance(value, partial):
        return _traits(value.func, value.func.__module__, depth), within(value.args), within(value.keywords)
    if inspect.isfunction(value) and value.__module__ == module:
        used = [value.__globals__.get(name) for name in _names_in(value.__code__)]
        enclosed = list(inspect.getclosurevars(value).nonlocals.values())
        return [
            within(each)
            for each in (value.__code__, value.__defaults__, value.__kwdefaults__, used, enclosed)
        ]
    if inspect.ismethod(value):
        return within(value.__func__), within(value.__self__)
    if type(value).__module__ == module:
        return within(dict(vars(type(value)))), within(getattr(value, "__dict__", None))
    return getattr(value, "__name__", type(value).__name__)


def _names_in(code: CodeType) -> list[str]:
    return [
        *code.co_names,
        *(name for each in code.co_consts if isinstance(each, CodeType) for name in _names_in(each)),
    ]
