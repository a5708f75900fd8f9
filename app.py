"""Entry point for `python app.py` and for a Space."""

import sys

from stylestudio.cli import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
