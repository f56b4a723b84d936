#!/usr/bin/python3
"""Runs clang-tidy on C++ sources, many at a time.

Alone, each source costs several seconds, nearly all of them spent on the headers of LLVM, the
standard library and GoogleTest. So sources that share their flags are joined into a few long
texts, each of which clang-tidy is shown in place of its first source. They are joined rather than
included because some checks and warnings look only at the main file.

Sources that do not compile together, as when two define the same local name, are checked apart.
"""
import argparse
import bisect
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PLUGIN_SOURCE = Path(__file__).resolve().with_name("OwnCodeOnly.cpp")
PLUGIN = PLUGIN_SOURCE.parents[1] / "build-tools/OwnCodeOnly.so"
TIDY = ["clang-tidy-19", "--quiet", f"--load={PLUGIN}", "--checks=layerlint-own-code-only",
        "--extra-arg=-ferror-limit=0", "--extra-arg=-fno-caret-diagnostics"]
# Larger batches would save little more, and take gigabytes each.
BATCH_BYTES = 350_000
COMPILE_ERROR = re.compile(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)
# clang-tidy's line-number margins and its closing message refer to the joined text, so they go.
NOISE = re.compile(r"^ *\d* \|(?= )|^Error while processing .*\n", re.MULTILINE)


def build_plugin() -> None:
    if PLUGIN.exists() and PLUGIN.stat().st_mtime > PLUGIN_SOURCE.stat().st_mtime:
        return
    PLUGIN.parent.mkdir(exist_ok=True)
    # Clang's driver does not replace its output atomically, and another run may be loading it.
    partial = PLUGIN.with_suffix(f".{os.getpid()}")
    subprocess.run(["clang++-19", "-std=c++17", "-shared", "-fPIC", "-isystem",
                    "/usr/lib/llvm-19/include", PLUGIN_SOURCE, "-o", partial], check=True)
    partial.replace(PLUGIN)


def read_flags(build: Path) -> dict[Path, tuple[str, ...]]:
    """Returns each source's command, without the words that name the source or its object file."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        words = shlex.split(entry["command"])
        flags[source.resolve()] = tuple(word for word in words if source.name not in word)
    return flags


def size_of(batch: list[Path]) -> int:
    return sum(source.stat().st_size for source in batch)


def make_batches(sources: list[Path], build: Path) -> list[list[Path]]:
    """Groups the sources by their flags, in their order. The largest batch comes first."""
    flags = read_flags(build)
    batches: dict[tuple[str, ...], list[list[Path]]] = defaultdict(lambda: [[]])
    for source in sources:
        if source not in flags:
            sys.exit(f"{source} has no command in {build}: add it to a target")
        alike = batches[flags[source]]
        if size_of(alike[-1]) > BATCH_BYTES:
            alike.append([])
        alike[-1].append(source)
    return sorted((batch for alike in batches.values() for batch in alike), key=size_of,
                  reverse=True)


def run_joined(batch: list[Path], build: Path) -> tuple[bool, str]:
    """Returns whether the batch passes, and its diagnostics with their original file and line."""
    joined = b""
    lines_before = []
    for source in batch:
        lines_before.append(joined.count(b"\n"))
        joined += source.read_bytes() + b"\n"

    with tempfile.TemporaryDirectory() as scratch:
        text, overlay = Path(scratch, "joined.cpp"), Path(scratch, "overlay.json")
        text.write_bytes(joined)
        overlay.write_text(json.dumps({
            "version": 0, "use-external-names": False,
            "roots": [{"type": "file", "name": str(batch[0]), "external-contents": str(text)}]}))
        done = subprocess.run([*TIDY, f"-p={build}", f"--vfsoverlay={overlay}", str(batch[0])],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def original_location(location: re.Match[str]) -> str:
        line = int(location[1])
        index = bisect.bisect_left(lines_before, line) - 1
        return f"{batch[index]}:{line - lines_before[index]}"

    output = re.sub(re.escape(str(batch[0])) + r":(\d+)", original_location, done.stdout)
    return done.returncode == 0, NOISE.sub("", output)


def check(batch: list[Path], build: Path) -> bool:
    passed, output = run_joined(batch, build)
    errors = list(COMPILE_ERROR.finditer(output))
    broken = {Path(error[1]) for error in errors}
    apart = [source for source in batch if source in broken]
    if len(batch) == 1 or not apart:
        print(output, end="", flush=True)
        return passed

    first_errors = {error[1]: error[0] for error in reversed(errors)}
    print("Checking these apart, which is slower, as they do not compile with their neighbours:",
          *first_errors.values(), sep="\n  ", flush=True)
    rest = [source for source in batch if source not in broken]
    return all([check(part, build) for part in [rest, *([source] for source in apart)] if part])


def main() -> int:
    parser = argparse.ArgumentParser(description="Run clang-tidy, from the top of the checkout.")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("build", type=Path, help="a CMake build folder without precompiled headers")
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()

    build_plugin()
    batches = make_batches([source.resolve() for source in options.sources], options.build)
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(lambda batch: check(batch, options.build), batches))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
