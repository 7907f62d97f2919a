import os
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

from lesson_lib.language import languages
from lesson_tools.edition import ROOT, lesson_files


def test_the_conda_environment_agrees_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    # conda-forge's -base and -core packages are the same libraries without Qt and pandoc.
    listed = {re.sub(r"-(base|core)>", ">", name) for name in from_conda}
    assert listed | {*from_pip["pip"]} | {"collide-and-follow[site]"} == {
        "python" + project["project"]["requires-python"],
        *project["project"]["dependencies"],
        *project["dependency-groups"]["dev"],
        *project["project"]["optional-dependencies"]["site"],
        "pip",
        "-e .",
    }


@pytest.mark.slow
def test_the_wheel_alone_can_copy_and_export_every_edition(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert (site / "lesson_tools/jupyter/voila/templates/projector/index.html.j2").exists()
    script = (
        "from lesson_tools import cli, edition; print(edition.ROOT.name)\n"
        f"for code in {languages()}: cli.main(['copy', code, '--lang', code, '--solutions'])\n"
        "cli.main(['export', 'pages'])"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert printed.startswith(b"_bundled")
    assert all((tmp_path / code / "my_game.ipynb").exists() for code in languages())
    for path in lesson_files():
        assert all((tmp_path / code / path.name).exists() for code in languages())
        assert (tmp_path / "pages" / f"{path.stem}.html").exists()
