"""Builds the web app into the wheel, so that the bundle is not committed."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebApp(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        web = Path(self.root, "web")
        # The Makefile builds it for a checkout, and the Dockerfile in a stage of its own.
        if version == "editable" or not web.exists():
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Facedown from source needs Node 20.19 or later, for its web app.")
        subprocess.run([npm, "ci"], cwd=web, check=True)
        subprocess.run([npm, "run", "build"], cwd=web, check=True)
