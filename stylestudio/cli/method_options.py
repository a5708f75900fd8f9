"""The flags that choose a method and its options, shared by the commands that rewrite."""

import argparse
from collections.abc import Sequence
from itertools import product
from typing import Any

from stylestudio.backends.runtime.catalogue import chosen_models
from stylestudio.core.methods import Registry
from stylestudio.core.options import Option


def add_flag(parser: argparse.ArgumentParser, option: Option, owners: str = "", **details: Any) -> None:
    kind, about = type(option.default), ". ".join(filter(None, [option.label, option.hint]))
    if kind is bool:
        details |= {"action": "store_const", "const": not option.default}
        about = "Turns off: " * option.default + about
    else:
        metavar = None if option.choices else "TEXT" if kind is str else "N"
        details |= {"type": kind, "choices": option.choices or None, "metavar": metavar}
        about += f" (default: {option.default})" * bool(option.within or option.choices)
    flag = option.flag or f"{'no-' * (option.default is True)}{option.name.replace('_', '-')}"
    parser.add_argument(f"--{flag}", dest=option.name, help=(owners + about).replace("%", "%%"), **details)


def add_method(parser: argparse.ArgumentParser, methods: Registry[Any], **details: Any) -> None:
    default = f" (default: {details['default']})" if details.get("default") else ""
    about = f"{', '.join(methods)}, or your own as MODULE:NAME or FILE.py:NAME{default}"
    parser.add_argument("--method", type=methods.plug, metavar="M", help=about, **details)


def add_keep(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="TERM",
        help="copy this word or phrase as it is; repeatable",
    )


def add_method_options(
    parser: argparse.ArgumentParser, methods: Registry[Any], roles: Sequence[str], *, repeatable: bool = False
) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="for the method's random choices")
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="[ROLE=]MODEL",
        help=f"a hub id, a folder or a server's address for one role ({', '.join(roles)}), "
        "or without a role for guided and styll's three steps",
    )
    for name, option in methods.declared().items():
        owners = ", ".join(method for method in methods if name in methods.declared(method))
        if repeatable and option.within:
            add_flag(parser, option, f"{owners}, once for each row: ", action="append")
        else:
            add_flag(parser, option, f"{owners}: ")


def given_options(arguments: argparse.Namespace, methods: Registry[Any]) -> dict[str, Any]:
    given = {name: getattr(arguments, name) for name in ("seed", *methods.declared())}
    return {name: value for name, value in given.items() if value is not None} | {
        "models": chosen_models(arguments.model)
    }


def variants(given: dict[str, Any]) -> list[dict[str, Any]]:
    """One for each combination of the flags that were repeated."""
    values = (dict.fromkeys(own) if isinstance(own, list) else [own] for own in given.values())
    return [dict(zip(given, each, strict=True)) for each in product(*values)]
