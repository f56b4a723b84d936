#!/usr/bin/python3
"""usage: layerlint_wheel.py layerlint-VERSION-SYSTEM-MACHINE.{tar.gz,zip}

Repacks the release archive as a wheel, in the same folder. The wheel has no Python code: installers
put the program in the environment's bin folder, and the other files in its share folder.

This module is also the build backend that pyproject.toml names. It uses only the standard library,
so that pre-commit can install the hook without a package index.
"""
from __future__ import annotations

import base64
import hashlib
import re
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

NOTICES = "share/doc/layerlint/third-party/"
DESCRIPTION = """Summary: A linter for the layers of a C or C++ codebase
Classifier: Operating System :: Microsoft :: Windows
Classifier: Operating System :: POSIX :: Linux
Classifier: Programming Language :: C
Classifier: Programming Language :: C++
Classifier: Topic :: Software Development :: Quality Assurance
Description-Content-Type: text/plain

layerlint takes the #include edges of a project from Clang, checks them against rules in YAML, and
reports drift from the include maps in its Doxygen output. Start with `layerlint init`.
"""


class Member(NamedTuple):
    """A file in a wheel."""
    name: str
    content: bytes
    mode: int = 0o644


def record_line(member: Member) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(member.content).digest()).rstrip(b"=")
    return f"{member.name},sha256={digest.decode()},{len(member.content)}\n"


def write_wheel(folder: Path, name: str, version: str, platforms: list[str],
                members: list[Member], description: str = "") -> Path:
    """Writes a wheel of the members and the metadata files, and returns its path."""
    info = f"{name}-{version}.dist-info"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms)
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{description}"
    header = "Wheel-Version: 1.0\nGenerator: layerlint\nRoot-Is-Purelib: false\n"
    members = [*members, Member(f"{info}/METADATA", metadata.encode()),
               Member(f"{info}/WHEEL", (header + tags).encode())]
    record = "".join(map(record_line, members)) + f"{info}/RECORD,,\n"

    path = folder / f"{name}-{version}-py3-none-{'.'.join(platforms)}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for member in [*members, Member(f"{info}/RECORD", record.encode())]:
            entry = zipfile.ZipInfo(member.name)
            entry.external_attr = (0o100000 | member.mode) << 16  # A regular file, and its mode.
            wheel.writestr(entry, member.content, zipfile.ZIP_DEFLATED)
    return path


def name_in_wheel(installed: str, version: str) -> str:
    """Maps a path below the install prefix to the path in the wheel that is installed there."""
    if installed.startswith("bin/"):
        return f"layerlint-{version}.data/scripts/{installed[len('bin/'):]}"
    if installed.startswith(NOTICES):
        return f"layerlint-{version}.dist-info/licenses/{installed[len(NOTICES):]}"
    return f"layerlint-{version}.data/data/{installed}"


def files_in(archive: Path) -> list[Member]:
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as source:
            return [Member(entry.filename, source.read(entry), entry.external_attr >> 16 & 0o777)
                    for entry in source.infolist() if not entry.is_dir()]
    with tarfile.open(archive) as tar:
        return [Member(entry.name, content.read(), entry.mode)
                for entry in tar if (content := tar.extractfile(entry))]


def repack(archive: Path) -> Path:
    parts = re.fullmatch(r"layerlint-(.+)-(?:linux-(.+)\.tar\.gz|windows-x86_64\.zip)",
                         archive.name)
    if not parts:
        sys.exit(f"{archive} is not named as an archive for Linux or Windows is")
    version, machine = parts.groups()
    members = [member._replace(name=name_in_wheel(member.name.split("/", 1)[1], version))
               for member in files_in(archive)]
    # Linux's program is static, so it runs with either C library.
    platforms = ([f"manylinux_2_17_{machine}", f"musllinux_1_1_{machine}"] if machine
                 else ["win_amd64"])
    return write_wheel(archive.parent, "layerlint", version, platforms, sorted(members),
                       DESCRIPTION)


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    """The build hook of PEP 517. It makes the empty package that pre-commit needs."""
    return write_wheel(Path(wheel_directory), "layerlint_pre_commit_stub", "0", ["any"], []).name


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(repack(Path(sys.argv[1])))
