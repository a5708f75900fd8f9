"""`stylestudio doctor`"""

import argparse
from pathlib import Path

from stylestudio.backends.generation.addresses import is_address, parse_address
from stylestudio.backends.runtime.catalogue import ROLES, choose_profile, free_gpu_bytes, meter_model
from stylestudio.backends.runtime.hub import find
from stylestudio.cli.output import Commands
from stylestudio.core.paths import home
from stylestudio.text.english.resources import resource_status

_BUILT_ON = {
    "luar": ["luar"],
    "style": ["style"],
    "mis": ["mis"],
    "builtin": ["sentence"],
    "fast": ["sentence"],
    "thorough": ["sentence", "entailment"],
    "the checks on rewrites": ["quick_entailment"],
    "finding names": ["cased_names", "uncased_names"],
}


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "doctor", help="show the device, the profile, and what is present or missing"
    )
    parser.set_defaults(run=run)


def run(_options: argparse.Namespace) -> None:
    import torch

    profile, free = choose_profile(), free_gpu_bytes()
    device = (
        f"{torch.cuda.get_device_name()}, {free / 1e9:.1f} GB free"
        if free
        else f"CPU, {torch.get_num_threads()} threads"
    )
    print(f"Device:   {device}\nProfile:  {profile.name} ({profile.summary}), precision {profile.precision}")
    for notice in profile.notices:
        print(f"          {notice}")
    print(f"Data:     {home()}\n\nModels")
    for role in ROLES:
        name = profile.models.get(role)
        if role == "adapter" and name is None:
            continue
        if role in ("adapter", "generator", "word_vectors"):
            present = name is None or Path(name).expanduser().exists()
            print(f"  {'present' if present else 'missing'}  {role}: {name or 'shipped with StyleStudio'}")
        elif name is None:
            print(
                f"  missing  {role}: the paraphraser stands in. Set STYLESTUDIO_MODEL_{role.upper()} to STRAP's folder."
            )
        elif name in _BUILT_ON:
            print(f"           {role}: {name}, below")
        else:
            _show(role, name)
    print("\nMeters")
    for meter, parts in _BUILT_ON.items():
        for part in parts:
            _show(meter, meter_model(part))
    print("\nResources")
    for resource in resource_status():
        print(
            f"  present  {resource.name}"
            if resource.present
            else f"  missing  {resource.name}. {resource.how_to_get}"
        )


def _show(role: str, name: str) -> None:
    if is_address(name):
        print(f"  server   {role}: texts are sent to {parse_address(name).host}")
    elif find(name):
        print(f"  present  {role}: {name}")
    elif name.startswith((".", "/", "~")):
        print(f"  missing  {role}: {name} holds no config.json with weights. Check the path.")
    else:
        print(f"  missing  {role}: {name}. It downloads on first use, or run `hf download {name}`.")
