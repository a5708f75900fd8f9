"""`stylestudio serve`"""

import argparse

from stylestudio.cli.output import Commands


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="serve the app")
    parser.add_argument("--host", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, help="port to listen on (default: 7860)")
    parser.add_argument(
        "--public", action="store_true", help="limit people without the key (default: unless on 127.0.0.1)"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from stylestudio.web.server import serve

    serve(host=options.host, port=options.port, public=options.public)
