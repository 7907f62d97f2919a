"""Every speed ratio in docs/speed.md: python -m tests.benchmarks [NAME ...]"""

import argparse
import importlib

from tests.benchmarks.report import print_table

NAMES = [
    "figures",
    "games",
    "animals",
    "drags",
    "paths",
    "crowds",
    "rays",
    "start",
    "site",
    "link",
    "marking",
]

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)}")
chosen = parser.parse_args().names or NAMES
if unknown := set(chosen) - set(NAMES):
    parser.error(f"no benchmark named {min(unknown)}")
print_table(
    row for name in chosen for row in importlib.import_module(f".{name}", __package__).run()
)
