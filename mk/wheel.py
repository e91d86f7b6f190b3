"""Builds the library and the tools that the Python package carries, and puts them in its wheel."""
import os
import shutil
import subprocess
import sysconfig
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOOLS = "map2poly tablecat skeletonize segmentize hidespots coverpoints simulate visualize"
FILES = ["libskulk.so.1", "gen/schemas.sql", *(f"bin/{tool}" for tool in TOOLS.split())]


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        targets = [f"build/{name}" for name in FILES]
        make = ["make", "-s", f"-j{os.cpu_count() or 1}", "BUILD=build", "WERROR=", *targets]
        if not shutil.which("make") or subprocess.run(make, cwd=self.root).returncode != 0:
            check = ["sh", "mk/packages.sh", "--check", "build"]
            missing = subprocess.run(check, cwd=self.root, capture_output=True, text=True).stderr
            raise SystemExit(
                "skulk's C code could not be built. "
                + (missing or "It needs the `build` packages of mk/packages.txt.")
            )
        if version == "editable":  # the package finds the checkout's build
            return
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        for name, target in zip(FILES, targets):
            build_data["force_include"][os.path.join(self.root, target)] = f"skulk/_built/{name}"
