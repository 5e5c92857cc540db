"""Builds the Go program into the wheel, and tags the wheel with the systems that can run it."""

import platform
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

REPOSITORY = Path(__file__).resolve().parent.parent
PROGRAM = REPOSITORY / "python/src/tracebook/bin/tracebook"

# A manylinux_2_N tag also promises a libstdc++. This is the newest GLIBCXX_3.4.M that each N allows.
GLIBCXX_OF_MANYLINUX = {34: 29, 35: 30, 39: 33}


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not (REPOSITORY / "go.mod").exists():
            raise RuntimeError("the Go source is missing: build in a clone of the repository, with 'pip wheel ./python'")
        if not shutil.which("go"):
            raise RuntimeError("building Tracebook needs Go and a C compiler on PATH; a built wheel needs neither")
        output("go", "build", "-buildvcs=false", "-ldflags", f"-s -w {version_stamp()}", "-o", PROGRAM, "./cmd/tracebook")
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag()}"
        build_data["extra_metadata"].update(licences())


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=REPOSITORY, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def version_stamp() -> str:
    """Builds of one commit reuse each other's stored scores, so a tree with changes gets no stamp."""
    if not (REPOSITORY / ".git").exists() or not shutil.which("git") or output("git", "status", "--porcelain"):
        return ""
    name = output("git", "describe", "--tags", "--match", "v*", "--always")
    commit = output("git", "rev-parse", "HEAD")
    return f"-X tracebook/internal/version.name={name} -X tracebook/internal/version.commit={commit}"


def platform_tag() -> str:
    """The oldest manylinux that has every symbol the program needs, or else this machine's own tag."""
    if platform.libc_ver()[0] != "glibc":
        return next(iter(platform_tags()))
    needs = output("objdump", "-p", PROGRAM)
    glibc = max(map(int, re.findall(r"GLIBC_2\.(\d+)", needs)), default=0)
    glibcxx = max(map(int, re.findall(r"GLIBCXX_3\.4\.(\d+)", needs)), default=0)
    for oldest, allowed in GLIBCXX_OF_MANYLINUX.items():
        if glibcxx <= allowed:
            return f"manylinux_2_{max(glibc, oldest)}_{platform.machine()}"
    return f"linux_{platform.machine()}"


def licences() -> dict[str, str]:
    """The program holds Go's runtime and other modules, whose licences must go with it."""
    modules = output("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", "./cmd/tracebook")
    folders = dict(line.split(" ", 1) for line in modules.splitlines() if line) | {"go": output("go", "env", "GOROOT")}
    return {
        str(file): f"licenses/{module}/{file.name}"
        for module, folder in folders.items()
        for file in Path(folder).iterdir()
        if file.is_file() and re.match("licen[cs]e|notice|copying", file.name, re.IGNORECASE)
    }
