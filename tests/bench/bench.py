#!/usr/bin/env python3
"""Times layerlint beside clang-scan-deps and `git status`, on real projects or generated ones.

All of them run on a temporary copy of the project, so the benchmark's edits never reach the
original. They take turns, so that a busy spell of the machine slows both sides of a ratio.
"""
import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from editor import Editor

DATABASE = "compile_commands.json"
NOT_COPIED = shutil.ignore_patterns(".git", ".layerlint-cache", "*.o", "*.obj", "*.a", "*.so",
                                    "*.so.*", "*.gch", "*.pch")
GENERATED_TEXT = {".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".hxx", ".rsp", ".json"}
DEFAULT_CONFIG = """version: 1
rules:
  - {id: no-cycles, acyclic: "**"}
  - {id: no-streams, forbid: {to: <iostream>}, transitive: true}
"""
LAYERS, UNITS_PER_PART, FILES_PER_PART = 7, 100, 210
LAYERS_RULE = ("  - {id: layers, transitive: true, layers: ["
               + ", ".join(f"layer{layer}/" for layer in reversed(range(LAYERS))) + "]}\n")
GENERATED_CONFIG = DEFAULT_CONFIG + LAYERS_RULE + """\
  - {id: parts-apart, independent: ["layer0/part{n}/**"]}
"""
STANDARD_HEADERS = ["vector", "string", "map", "memory", "algorithm", "cstdint", "functional"]
SCAN_DEPS, GIT_STATUS, NO_CACHE = "clang-scan-deps", "git status", "check, no cache"
HEADER_SUFFIXES = [".h", ".hpp", ".hxx"]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Subject:
    """A project that the benchmark owns and may edit."""
    name: str
    root: Path
    database: Path
    config: Path


def run_once(command: Sequence[str | Path], folder: Path, exits: Sequence[int]) -> Cost:
    # A child's peak memory starts at its parent's, so a small program in between measures that.
    with tempfile.TemporaryFile() as errors, tempfile.NamedTemporaryFile() as kibibytes:
        timed = ["time", "--quiet", "--format=%M", "--output", kibibytes.name, *command]
        start = time.perf_counter()
        with subprocess.Popen(timed, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors,
                              env=without_git_settings()) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
        if process.returncode not in exits:
            errors.seek(0)
            sys.exit(f"{command[0]} exited with {process.returncode}:\n"
                     + errors.read(2000).decode(errors="replace"))
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(kibibytes.read()) * 1024 / 1e6)


def without_git_settings() -> dict[str, str]:
    """Inside a git hook, GIT_DIR and its kin would point git at the user's repository."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return kept | {"GIT_CONFIG_GLOBAL": os.devnull}


def sources_in(database: Path) -> list[Path]:
    entries = json.loads(database.read_bytes())
    return [(database.parent / entry["directory"] / entry["file"]).resolve() for entry in entries]


def guess_root(database: Path, config: Path | None) -> Path:
    cache = database.parent / "CMakeCache.txt"
    if cache.exists():
        if home := re.search(r"^CMAKE_HOME_DIRECTORY:\w+=(.*)$", cache.read_text(), re.MULTILINE):
            return Path(home[1])
    sources = [source.parent for source in sources_in(database)]
    if config and config.parent in database.parents[:2] and any(
            folder.is_relative_to(config.parent) for folder in sources):
        return config.parent
    return Path(os.path.commonpath(
        [folder for folder in sources if not folder.is_relative_to(database.parent)] or sources))


def copy_project(database: Path, root: Path, config: Path | None, scratch: Path) -> Subject:
    """Copies the sources and the build folder, and points the build at the copy."""
    build = database.parent
    moves = {root: scratch / "project"}
    if not build.is_relative_to(root):
        moves[build] = scratch / "build"
    for old, new in moves.items():
        shutil.copytree(old, new, symlinks=True, ignore=NOT_COPIED)

    longest_first = sorted(map(os.fsencode, moves), key=len, reverse=True)
    old_paths = re.compile(b"(%s)(?![\\w.-])" % b"|".join(map(re.escape, longest_first)))
    new_build = moves.get(build) or moves[root] / build.relative_to(root)
    for file in new_build.rglob("*"):
        if file.suffix in GENERATED_TEXT and file.is_file() and not file.is_symlink():
            file.chmod(0o644)
            file.write_bytes(old_paths.sub(
                lambda old: os.fsencode(moves[Path(os.fsdecode(old[1]))]), file.read_bytes()))

    # The config has to be in the copy, where it is committed and gets its baseline.
    new_config = moves[root] / ".layerlint.yaml"
    if config and config.is_relative_to(root):
        new_config = moves[root] / config.relative_to(root)
    elif config or not new_config.exists():
        new_config.unlink(missing_ok=True)
        new_config.write_bytes(config.read_bytes() if config else DEFAULT_CONFIG.encode())
    return Subject(root.name, moves[root], new_build / database.name, new_config)


def part_folder(number: int) -> str:
    return f"layer{number % LAYERS}/part{number}"


def write_part(root: Path, number: int, parts: int) -> list[str]:
    """Writes a part's sources with their headers, and some unbuilt ones. Returns the built ones."""
    part, layer = part_folder(number), number % LAYERS
    below = [other for other in (number - 1, number - 1 - LAYERS) if layer > 0 and other >= 0]
    (root / part).mkdir(parents=True)
    built = []
    for index in range(UNITS_PER_PART):
        headers = [STANDARD_HEADERS[index % len(STANDARD_HEADERS)]]
        headers += [f"{part}/unit{index // 2}.h"] if index else []
        headers += [f"{part_folder(other)}/unit{index}.h" for other in below]
        # A few includes point upwards, which gives the baseline something to hold.
        if index == UNITS_PER_PART - 1 and number % 5 == 0 and number + 1 < parts:
            headers.append(f"{part_folder(number + 1)}/unit0.h")
        name = f"part{number}Unit{index}"
        (root / part / f"unit{index}.h").write_text(
            f"#ifndef {name.upper()}_H\n#define {name.upper()}_H\n"
            + "".join(f"#include <{header}>\n" for header in headers)
            + "#if defined(_WIN32) && LEVEL > 1\n#include <windows.h>\n#endif\n"
            + "".join(f"int {name}x{n}(int);\n" for n in range(40)) + "#endif\n")
        source = f"#include <{part}/unit{index}.h>\n" + "".join(
            f"int {name}x{n}(int value) {{ return value; }}\n" for n in range(40))
        built.append(f"{part}/unit{index}.cpp")
        (root / built[-1]).write_text(source)
        if index % 10 == 0:
            (root / part / f"unit{index}_windows.cpp").write_text(source)
    return built


def generate_project(name: str, files: int, config: str, scratch: Path) -> Subject:
    """Parts in layers, each with its own flags. A part uses two of the layer below it."""
    root = scratch / "project"
    entries = []
    parts = max(LAYERS, round(files / FILES_PER_PART))
    for number in range(parts):
        flags = f"-std=c++17 -DLEVEL={number} -I. -I{part_folder(number)}"
        entries += [json.dumps({"directory": str(root), "file": source,
                                "command": f"/usr/bin/c++ {flags} -c {source} -o {source}.o"})
                    for source in write_part(root, number, parts)]
    database = root / "build" / DATABASE
    database.parent.mkdir()
    database.write_text("[" + ",\n".join(entries) + "]")
    (root / ".layerlint.yaml").write_text(config)
    return Subject(name, root, database, root / ".layerlint.yaml")


def headers_to_add(source: Path, root: Path) -> Iterator[str]:
    """Yields headers that the source does not name, nearest first, and then the same ones again."""
    text = source.read_text(errors="replace")
    for folder in source.parents:
        if not folder.is_relative_to(root):
            break
        if headers := sorted(file for file in folder.rglob("*")
                             if file.suffix in HEADER_SUFFIXES and file.name not in text):
            return itertools.cycle(f'"{os.path.relpath(file, source.parent)}"' for file in headers)
    return itertools.repeat("<stddef.h>")


def with_line(text: bytes, line: str) -> bytes:
    """Puts the line at the end, but inside an include guard."""
    guard = re.search(rb"^#endif.*\s*\Z", text, re.MULTILINE)
    end = guard.start() if guard else len(text)
    return text[:end] + f"\n{line}\n".encode() + text[end:]


class Benchmark:
    """Baselines and commits a subject, and collects the costs of each kind of run on it."""

    def __init__(self, subject: Subject, options: argparse.Namespace) -> None:
        self.subject = subject
        self.options = options
        self.costs: dict[str, list[Cost]] = {}
        sources = sources_in(subject.database)
        self.commands = len(sources)
        editable = [source for source in sources if source.is_relative_to(subject.root)
                    and source.suffix in {".c", ".cc", ".cpp", ".cxx"} and source.is_file()]
        if not editable:
            sys.exit(f"{subject.name}: no source of the database lies under the root; pass --root")
        self.source = editable[len(editable) // 2]
        self.headers = headers_to_add(self.source, subject.root)
        # An edit to a header costs more, as all commands that read it are preprocessed again.
        self.edited = {"": self.source} | {
            " in a header": header for source in reversed(editable[len(editable) // 2:])
            for suffix in HEADER_SUFFIXES if (header := source.with_suffix(suffix)).is_file()}
        for file in self.edited.values():
            file.chmod(0o644)
        self.git("init")
        if subject.database.parent != subject.root:
            (subject.root / ".git/info/exclude").write_text(f"/{subject.database.parent.name}/\n")
        self.layerlint("baseline")
        # git trusts a file's time only if it is older than the index, in whole seconds.
        time.sleep(1.1)
        self.git("add", "--all")
        self.git("commit", "--message", "start")

    def git(self, *words: str | Path) -> Cost:
        return run_once(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c",
                         "gc.auto=0", *words], self.subject.root, [0])

    def command(self, *words: str) -> list[str | Path]:
        subject = self.subject
        return [self.options.binary, *words, "-j", str(self.options.jobs),
                "-c", subject.config, "--root", subject.root, "-p", subject.database]

    def layerlint(self, *words: str) -> Cost:
        return run_once(self.command(*words), self.subject.root, [0, 1, 3])

    def edit_in_editor(self, file: Path, place: str) -> None:
        """Types includes and comments in turn, each on the text as it is saved."""
        editor = Editor(self.command("lsp"), self.subject.root, file)
        editor.show(f"{editor.text}\n#include <stddef.h>\n")  # The first edit loads the last scan.
        for number in range(self.options.edits // 2):
            text = with_line(editor.text.encode(), self.new_include()).decode()
            for label, typed in [(f"lsp, a new #include{place}", text),
                                 ("lsp, a comment", f"// {number}\n{text}")]:
                before = editor.cpu_seconds()
                wall = editor.show(typed)
                self.costs.setdefault(label, []).append(
                    Cost(editor.cpu_seconds() - before, wall, editor.megabytes()))
        editor.close()

    def new_include(self) -> str:
        return f"#include {next(self.headers)}"

    def check_after(self, file: Path, line: str, *words: str) -> Cost:
        return self.check_text(file, with_line(file.read_bytes(), line), *words)

    def check_text(self, file: Path, text: bytes, *words: str) -> Cost:
        """Stages the text, checks, and commits, as a developer with a hook would."""
        file.write_bytes(text)
        self.git("add", "--force", file)
        cost = self.layerlint("check", *words)
        self.git("commit", "--message", "edit")
        return cost

    def run_round(self) -> None:
        def add(label: str, cost: Cost) -> None:
            self.costs.setdefault(label, []).append(cost)

        # Soon after an edit, `git status` also rewrites the index, which would flatter the ratios.
        time.sleep(1.1)
        self.git("status")
        add(GIT_STATUS, self.git("status"))
        self.layerlint("check", "--staged")  # Fills the cache, as the last commit's hook would.
        add("check --staged, a comment", self.check_after(self.source, "// A comment.", "--staged"))
        for place, file in self.edited.items():
            text = file.read_bytes()
            add(f"check --staged, a new #include{place}",
                self.check_after(file, self.new_include(), "--staged"))
            # The line may break a rule, and then every later run would have to judge the base.
            self.check_text(file, text, "--staged")
        if self.options.staged:
            return
        # Without the baseline, only the base can tell that the project's findings are old.
        add("check --staged, judging the base",
            self.check_after(self.source, self.new_include(), "--staged", "--no-baseline"))
        if self.options.scan_deps:
            # It exits with 1 if it cannot read a command, such as one for Fortran.
            add(SCAN_DEPS, run_once([self.options.scan_deps, "-j", str(self.options.jobs),
                                     "-compilation-database", self.subject.database],
                                    self.subject.root, [0, 1]))
        add(NO_CACHE, self.layerlint("check", "--no-cache"))
        add("cost, no cache", self.layerlint("cost", "--no-cache"))
        time.sleep(0.1)  # layerlint trusts a file's status only after a clock tick.
        self.layerlint("check")
        add("check, no change", self.layerlint("check"))
        add("check, a new #include", self.check_after(self.source, self.new_include()))

    def median(self, label: str) -> Cost:
        costs = self.costs[label]
        return Cost(statistics.median(cost.cpu for cost in costs),
                    statistics.median(cost.wall for cost in costs),
                    max(cost.megabytes for cost in costs))

    def print_table(self) -> None:
        print(f"\n{self.subject.name}: {self.commands:,} commands, -j {self.options.jobs}")
        print(f"{'':44}{'CPU s':>8}{'wall s':>8}{'MB':>6}"
              f"{'CPU : scan-deps':>17}{'wall : git status':>19}")
        peers = [SCAN_DEPS, GIT_STATUS]
        for label in sorted(self.costs, key=lambda label: label not in peers):
            cost = self.median(label)
            line = f"{label:44}{cost.cpu:8.3f}{cost.wall:8.3f}{cost.megabytes:6.0f}"
            if label not in peers:
                share = (f"1/{self.median(SCAN_DEPS).cpu / cost.cpu:.0f}"
                         if SCAN_DEPS in self.costs else "")
                line += f"{share:>17}{cost.wall / self.median(GIT_STATUS).wall:19.2f}"
            print(line)


def print_growth(first: Benchmark, second: Benchmark) -> None:
    before, after = first.median(NO_CACHE), second.median(NO_CACHE)
    print(f"\nNo cache, {second.subject.name} against {first.subject.name}: "
          f"{second.commands / first.commands:.1f} times the commands, "
          f"{after.cpu / before.cpu:.1f} times the CPU, "
          f"{after.megabytes / before.megabytes:.1f} times the memory")


def parse_arguments() -> argparse.Namespace:
    def existing(text: str) -> Path:
        if not Path(text).exists():
            raise argparse.ArgumentTypeError(f"{text} does not exist")
        return Path(text).resolve()

    def database(text: str) -> Path:
        return existing(os.path.join(text, DATABASE) if os.path.isdir(text) else text)

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="*", type=database, metavar="DATABASE",
                        help=f"a {DATABASE} or its folder (default: a generated project)")
    parser.add_argument("--binary", required=True, type=existing, help="the layerlint to time")
    parser.add_argument("--root", type=existing, action="append",
                        help="the project, once for each database (default: from the database)")
    parser.add_argument("--config", type=existing,
                        help="the rules (default: the project's own, or else two general ones)")
    parser.add_argument("--scan-deps", default="clang-scan-deps-19",
                        help="the program to compare with; '' leaves it out")
    parser.add_argument("--staged", action="store_true",
                        help="time only what follows an edit, in `check --staged` and in `lsp`; "
                             "the generated project then has one transitive `layers` rule")
    parser.add_argument("--files", type=int,
                        help="the size of the generated project (default: 20000, or 100000 with "
                             "--staged); without --staged, a second has a tenth as many")
    parser.add_argument("--runs", type=int, default=7, help="each figure is the median of so many")
    parser.add_argument("--edits", type=int, default=20, help="the edits to send to `lsp`")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    options = parser.parse_args()
    if options.files is None:
        options.files = 100_000 if options.staged else 20_000
    if options.scan_deps and not options.staged and not shutil.which(options.scan_deps):
        parser.error(f"{options.scan_deps} is not on PATH: install clang-tools-19")
    if options.files < 2_000:
        parser.error("--files must be at least 2000")
    if options.config and not options.databases:
        parser.error("--config needs a DATABASE")
    if options.root and len(options.root) != len(options.databases):
        parser.error("give --root once for each database")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="layerlint-bench-") as scratch:
        def new_folder() -> Path:
            return Path(tempfile.mkdtemp(dir=scratch)).resolve()

        roots = options.root or [guess_root(path, options.config) for path in options.databases]
        subjects = [copy_project(database, root, options.config, new_folder())
                    for database, root in zip(options.databases, roots)]
        if not subjects and options.staged:
            subjects = [generate_project("generated", options.files,
                                         "version: 1\nrules:\n" + LAYERS_RULE, new_folder())]
        elif not subjects:
            subjects = [
                generate_project("small", options.files // 10, GENERATED_CONFIG, new_folder()),
                generate_project("large", options.files, GENERATED_CONFIG, new_folder())]
        benchmarks = [Benchmark(subject, options) for subject in subjects]
        for number in range(options.runs):
            print(f"round {number + 1} of {options.runs}", file=sys.stderr)
            for benchmark in benchmarks:
                benchmark.run_round()
        for benchmark in benchmarks:
            for place, file in benchmark.edited.items():
                benchmark.edit_in_editor(file, place)

    for benchmark in benchmarks:
        benchmark.print_table()
    if len(benchmarks) == 2 and not options.staged:
        print_growth(*benchmarks)


if __name__ == "__main__":
    main()
