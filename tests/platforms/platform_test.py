#!/usr/bin/env python3
"""usage: platform_test.py LAYERLINT [UNITTEST_OPTION...]

The end-to-end tests that every platform's program must pass, with the same expected values. Unlike
the other tests, they need no shell and no GoogleTest: only git, CMake and a compiler's headers.
"""
from __future__ import annotations

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

WINDOWS = os.name == "nt"
SOURCE = Path(__file__).resolve().parents[2]
PROGRAM = ""

FILES = {
    ".gitignore": "/build/\n",
    ".layerlint.yaml": "version: 1\nrules:\n  - {id: order, layers: [src/ui/, src/core/]}\n",
    "src/core/Log.h": "#pragma once\nint logLine();\n",
    "src/core/Log.cpp": '#include "core/Log.h"\nint logLine() { return 0; }\n',
    "src/ui/Fenêtre.h": "#pragma once\nint width();\n",
    "src/ui/Main.cpp": '#include "Fenêtre.h"\n#include <core/Log.h>\n'
                       "int main() { return width() + logLine(); }\n",
}
FORBIDDEN = '#include "ui/Fenêtre.h"\n'
FINDING = "src/core/Log.cpp:1 src/ui/Fenêtre.h active"

windows_only = unittest.skipUnless(WINDOWS, "only Windows has this")


class Scratch(unittest.TestCase):
    """Runs programs in a folder that has a space and an accent in its name."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(dir=os.environ.get("LAYERLINT_SCRATCH"),
                                              ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.root = self.scratch / "un été"
        self.root.mkdir()
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
            **{f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER")
               for what in ("NAME", "EMAIL")}}

    def write(self, name: str, text: str, encoding: str = "utf-8") -> None:
        """Writes CRLF line ends, as a checkout on Windows has them."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))

    def execute(self, *command: str, expect: int = 0, stdin: bytes = b"") -> tuple[str, str]:
        done = subprocess.run(command, cwd=self.root, env=self.environment, input=stdin,
                              capture_output=True, timeout=60, check=False)
        output, errors = done.stdout.decode(), done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, expect, f"{command}\n{output}{errors}")
        return output, errors

    def lint(self, *arguments: str, expect: int = 0) -> str:
        return self.execute(PROGRAM, *arguments, expect=expect)[0]

    def findings(self, *arguments: str, expect: int = 1) -> list[Any]:
        report = json.loads(self.lint("check", "--format", "json", *arguments, expect=expect))
        self.assertEqual(report["problems"], [])
        return list(report["findings"])

    def places(self, *arguments: str, expect: int = 1) -> list[str]:
        return ["{file}:{line} {target} {evidence}".format(**finding)
                + (" guessed" if finding["guessed"] else "")
                for finding in self.findings(*arguments, expect=expect)]


class Examples(Scratch):
    def copy(self, name: str) -> None:
        # Wine 8 lacks the system call that the default way to copy uses.
        shutil.copytree(SOURCE / "examples" / name, self.root, dirs_exist_ok=True,
                        copy_function=shutil.copy,
                        ignore=shutil.ignore_patterns("build", ".layerlint-cache"))

    def assert_found(self, expected: list[str]) -> None:
        for engine in "fast", "reference":
            self.assertEqual(["{rule} {file}:{line} {target} {fingerprint}".format(**finding)
                              for finding in self.findings("--engine", engine)], expected)

    def test_engine(self) -> None:
        self.copy("engine")
        self.assert_found([
            "layers-no-workload-factory src/layers/Validation.h:3 "
            "include/engine/backends/WorkloadFactory.h 7d49465d661a1bb6dcf246d3f76c21b1",
            "docs src/runtime/Runtime.cpp:5 src/runtime/Trace.h f0013a030df622b8d98a0ab73037e4ed"])

    def test_cmake(self) -> None:
        self.copy("cmake")
        self.assertEqual(self.findings(expect=0), [])
        self.write("storage/store.h", '#include "app/settings.h"\n')
        self.assert_found(["app-over-storage storage/store.h:1 app/settings.h "
                           "a8ee635302f1b3485b3ba588970e41be"])

    def test_links(self) -> None:
        # There is no CMake under Wine, so in-wine configures a copy beforehand.
        if configured := os.environ.get("LAYERLINT_CONFIGURED_LINKS"):
            self.root = Path(configured)
        else:
            self.copy("links")
            # The example's last two lines need an installed package.
            listing = self.root / "CMakeLists.txt"
            listing.write_text(listing.read_text().partition("find_package")[0])
            self.write("targets.cmake", self.lint("cmake-script"))
            self.execute("cmake", "-B", "build", "-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                         f"-DCMAKE_PROJECT_INCLUDE={(self.root / 'targets.cmake').as_posix()}")
        self.assert_found(["links app/main.c:1 log/log.h 3196b447d8ddf35ae376f666811047c2"])


class Project(Scratch):
    """A committed project with no finding, whose database is as CMake writes it on this system."""

    def setUp(self) -> None:
        super().setUp()
        for name, text in FILES.items():
            self.write(name, text)
        self.database(r'C:\VC\cl.exe /nologo /TP "-I{root}\src" /EHsc -std:c++17 /Foobj\x.obj '
                      r'/Fdobj\ /FS -c "{file}"' if WINDOWS else "c++ '-I{root}/src' -c '{file}'")
        self.git("init", "-q")
        self.git("config", "core.autocrlf", "true")
        self.git("add", "-A")
        self.git("commit", "-qm", "first")

    def git(self, *arguments: str, expect: int = 0) -> str:
        return "".join(self.execute("git", *arguments, expect=expect))

    def database(self, command: str, root: str = "") -> None:
        # Editors and shells often spell a drive letter in lower case.
        root = root or str(self.root)[0].lower() + str(self.root)[1:]
        files = [os.path.join(root, *name.split("/")) for name in FILES if name.endswith(".cpp")]
        self.write("build/compile_commands.json", json.dumps(
            [{"directory": os.path.join(root, "build"), "file": file,
              "command": command.format(root=root, file=file)} for file in files]))

    def break_rule(self, line: str = FORBIDDEN) -> None:
        self.write("src/core/Log.cpp", line + FILES["src/core/Log.cpp"])


class Commands(Project):
    def test_check_names_files_alike_from_any_folder(self) -> None:
        self.assertEqual(self.places(expect=0), [])
        self.break_rule()
        self.assertEqual(self.places(), [FINDING])
        self.assertEqual(self.findings()[0]["fingerprint"], "13562c87f3f641b588a2ef3f2ea5b72d")
        self.root /= "src"
        text = self.lint("check", os.path.join(".", "core", "Log.cpp"), expect=1)
        self.assertRegex(text, r"^core/Log.cpp:1:10: error: .*Fenêtre.h[^\r]*$")

    def test_the_cache_is_used_and_sees_an_edit_that_keeps_size_and_time(self) -> None:
        self.break_rule("//" + FORBIDDEN)
        time.sleep(0.1)  # The cache does not trust the status of a file that is newer than this.
        self.lint("check")
        self.assertIn("scanned 0 of 2", self.execute(PROGRAM, "check", "-v")[1])
        before = (self.root / "src/core/Log.cpp").stat()
        self.break_rule("  " + FORBIDDEN)
        os.utime(self.root / "src/core/Log.cpp", ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.places(), [FINDING])
        self.write("src/core/ui/Fenêtre.h", "")
        self.assertEqual(self.places(expect=0), [], "the new header hides the forbidden one")

    def test_staged_judges_the_index(self) -> None:
        self.break_rule()
        self.assertEqual(self.places("--staged", expect=0), [])
        self.git("add", "-A")
        self.break_rule("")
        self.assertEqual(self.places("--staged"), [FINDING])

    def test_since_shows_only_what_is_new(self) -> None:
        self.break_rule()
        self.git("commit", "-qam", "second")
        self.write("src/ui/Main.cpp", FILES["src/ui/Main.cpp"] + "// edited\n")
        self.assertEqual(self.places("--since", "HEAD", expect=0), [])
        self.assertEqual(self.places("--since", "HEAD~1"), [FINDING])

    def test_the_program_is_a_hook_under_a_hooks_name(self) -> None:
        if Path(PROGRAM).read_bytes().startswith(b"#!"):
            self.skipTest("a wrapper script does not pass its name on")
        (self.root / ".git/hooks").mkdir(exist_ok=True)
        shutil.copy(PROGRAM, self.root / (".git/hooks/pre-commit" + (".exe" if WINDOWS else "")))
        self.break_rule()
        self.assertIn("src/core/Log.cpp:1:10: error", self.git("commit", "-qam", "bad", expect=1))
        self.break_rule("// harmless\n")
        self.assertIn("layerlint passed", self.git("commit", "-qam", "good"))

    def test_a_baseline_is_the_same_everywhere_and_may_get_crlf(self) -> None:
        self.break_rule()
        self.lint("baseline")
        text = (self.root / ".layerlint-baseline.yaml").read_bytes().decode()
        self.assertRegex(text, "src/core/Log.cpp.*src/ui/Fenêtre.h")
        self.assertNotIn("\r", text)
        self.write(".layerlint-baseline.yaml", text)
        self.assertEqual(self.places("--strict", expect=0), [])

    def test_fix_keeps_crlf_and_replaces_a_file_that_is_open(self) -> None:
        self.break_rule()
        with open(self.root / "src/core/Log.cpp", "rb"):
            self.assertIn('\n-#include "ui/Fenêtre.h"\r\n', self.lint("fix"))
        self.assertEqual((self.root / "src/core/Log.cpp").read_bytes().decode(),
                         FILES["src/core/Log.cpp"].replace("\n", "\r\n"))
        self.assertEqual(sorted(os.listdir(self.root / "src/core")), ["Log.cpp", "Log.h"])

    def test_cost_counts_a_header(self) -> None:
        files = json.loads(self.lint("cost", "--format", "json"))["files"]
        self.assertEqual([file["commands"] for file in files if file["file"] == "src/core/Log.h"],
                         [2])

    def test_a_depfile_names_what_was_read(self) -> None:
        self.lint("check", "--stamp", "build/stamp", "--depfile", "build/read.d")
        text = (self.root / "build/read.d").read_text(encoding="utf-8")
        self.assertIn((self.root.resolve() / "src/core/Log.h").as_posix().replace(" ", "\\ "), text)
        self.assertNotIn(".always", text)

    def test_lsp_reports_on_unsaved_text(self) -> None:
        # VS Code writes a drive as c%3A.
        scheme, path = (self.root / "src/core/Log.cpp").as_uri().split(":", 1)
        uri = f"{scheme}:{path[:4].lower()}{path[4:].replace(':', '%3A')}" if WINDOWS else \
            f"{scheme}:{path}"
        document = {"uri": uri, "version": 1, "text": FORBIDDEN.replace("\n", "\r\n")}
        with subprocess.Popen([PROGRAM, "lsp"], cwd=self.root, env=self.environment,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdin and server.stdout
            for message in ({"id": 1, "method": "initialize", "params": {"capabilities": {}}},
                            {"method": "initialized", "params": {}},
                            {"method": "textDocument/didOpen",
                             "params": {"textDocument": document}}):
                body = json.dumps(message).encode()
                server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()
            reply: Any = {}
            while not reply.get("params", {}).get("diagnostics"):
                length = int(server.stdout.readline().split()[1])
                self.assertEqual(server.stdout.readline(), b"\r\n")
                reply = json.loads(server.stdout.read(length))
        self.assertEqual(reply["params"]["uri"], uri)
        self.assertEqual([each["code"] for each in reply["params"]["diagnostics"]], ["order"])

    def test_an_include_in_the_wrong_case_is_judged(self) -> None:
        if not (self.root / "SRC").exists():
            self.skipTest("this disk minds case")
        for name in "UI/fenêtre.H", "ui/FENÊTRE.h":
            self.break_rule(f'#include "{name}"\n')
            for engine in "fast", "reference":
                self.assertEqual(self.places("--engine", engine), [FINDING], name)

    def test_a_change_is_judged_if_git_spells_its_file_in_another_case(self) -> None:
        if not (self.root / "SRC").exists():
            self.skipTest("this disk minds case")
        (self.root / "src/core/Log.cpp").unlink()
        self.write("src/core/log.cpp", "")
        self.break_rule()
        self.git("add", "-u")
        self.break_rule("")
        self.assertEqual(self.places("--staged"), [FINDING.replace("Log", "log")])
        self.git("commit", "-qm", "second")
        self.assertEqual(self.places("--rev", "HEAD", "--since", "HEAD~1"),
                         [FINDING.replace("Log", "log")])

    def test_a_header_may_be_renamed_in_case_only(self) -> None:
        if not (self.root / "SRC").exists():
            self.skipTest("this disk minds case")
        self.git("mv", "src/core/Log.h", "src/core/log.h")
        self.assertEqual(self.places("--staged", expect=0), [])


@windows_only
class Windows(Project):
    def test_a_path_is_tidied_before_the_disk_is_asked(self) -> None:
        self.database(r'cl "/I{root}\build\absent\..\..\src" /c "{file}"')
        for name in "absent/../ui/Fenêtre.h", "ui./Fenêtre.h.":
            self.break_rule(f'#include "{name}"\n')
            for engine in "fast", "reference":
                self.assertEqual(self.places("--engine", engine), [FINDING], name)

    def test_an_argument_may_be_a_path_as_other_systems_write_it(self) -> None:
        self.break_rule()
        file = (self.root / "src/core/Log.cpp").as_posix()[2:]
        self.assertIn("<testsuite", self.lint("check", file, "--report", "junit=/dev/stdout",
                                              expect=1))

    def test_backslashes_and_drives_in_an_include_are_judged(self) -> None:
        for name in r"ui\Fenêtre.h", r"..\ui\Fenêtre.h", str(self.root / "src/ui/Fenêtre.h"):
            self.break_rule(f'#include "{name}"\n')
            for engine in "fast", "reference":
                self.assertEqual(self.places("--engine", engine), [FINDING], name)

    def test_a_source_may_be_in_the_systems_code_page(self) -> None:
        self.write("src/core/Log.cpp", FORBIDDEN, "mbcs")
        self.assertEqual(self.places(), [FINDING])

    def test_a_response_file_and_external_folders_are_read(self) -> None:
        self.write("build/obj/a.rsp", r"-external:I..\src /D LEVEL=2", "utf-16")
        self.database(r'clang-cl.exe @obj\a.rsp -c -- "{file}"')
        self.break_rule(f"#if LEVEL == 2\n{FORBIDDEN}#endif\n")
        self.assertEqual(self.places(), [FINDING.replace(":1", ":2")])

    def test_msvcs_headers_come_from_include_or_else_from_visual_studio(self) -> None:
        self.write("../Microsoft Visual Studio/2022/Community/VC/Tools/MSVC/14.38.1/include/sal.h",
                   "#define FROM_STUDIO _MSC_VER\n")
        self.write("../prompt/sal.h", "#define FROM_STUDIO 0\n")
        self.break_rule(f"#include <sal.h>\n#if FROM_STUDIO == 1938\n{FORBIDDEN}#endif\n")
        self.environment.pop("INCLUDE", None)
        # Windows sets ProgramFiles from the second of these when it starts a program.
        self.environment.update(dict.fromkeys(["PROGRAMFILES", "PROGRAMW6432", "PROGRAMFILES(X86)"],
                                              str(self.scratch)))
        for compiler in "cl.exe", r"C:\absent\clang++.exe":
            self.database(compiler + r' -I..\src -c "{file}"')
            self.assertEqual(self.places(), [FINDING.replace(":1", ":3")])
        self.environment["INCLUDE"] = rf"C:\absent;{self.scratch}\prompt"
        self.assertEqual(self.places(), [FINDING.replace(":1", ":3").replace("active", "inactive")])

    def test_short_names_stand_for_long_ones(self) -> None:
        def short(path: Path) -> str:
            name = ctypes.create_unicode_buffer(1024)
            getattr(ctypes, "windll").kernel32.GetShortPathNameW(str(path), name, len(name))
            return name.value

        self.write("../Arm Tools/bin/arm-none-eabi-g++.exe", "")
        self.database(short(self.scratch / "Arm Tools/bin/arm-none-eabi-g++.exe")
                      + r' "-I{root}\src" -c "{file}"', short(self.root))
        self.break_rule(f"#if __arm__\n{FORBIDDEN}#endif\n")
        self.assertEqual(self.places(), [FINDING.replace(":1", ":2")])

    def test_a_path_may_be_longer_than_260_characters(self) -> None:
        name = "src/core/" + "/".join(["a" * 60] * 5) + "/aux.h"
        self.root = Path("\\\\?\\" + str(self.root))
        self.write(name, FORBIDDEN)
        self.root = self.scratch / self.root.name
        self.assertEqual([finding["file"] for finding in self.findings()], [name])

    def test_a_project_may_be_on_a_network_share(self) -> None:
        share = rf"\\LocalHost\{self.root.drive[0]}$" + str(self.root)[2:]
        if not os.path.exists(share):
            self.skipTest("the drive is not shared")
        self.environment.update(GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0="safe.directory",
                                GIT_CONFIG_VALUE_0="*")
        self.database(r'cl "/I{root}\src" /c "{file}"', share.lower())
        self.break_rule()
        self.assertEqual(self.places("--config", share + r"\.layerlint.yaml"), [FINDING])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    PROGRAM = os.path.abspath(shutil.which(sys.argv[1]) or sys.argv[1])
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
