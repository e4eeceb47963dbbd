"""What docs/library.md promises, and what build.bat tells whoever builds the exe."""

import contextlib
import io
import os
import re

import blackjack as bj
from tests.support.case import ROOT, Case


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


class Library(Case):
    def test_every_public_name_exists(self):
        self.assertEqual([name for name in bj.__all__ if not hasattr(bj, name)], [])

    def test_every_public_name_is_in_the_manual(self):
        manual = read("docs/library.md")
        self.assertEqual([name for name in bj.__all__ if f"`{name}`" not in manual], [])

    def test_the_manuals_examples_run_and_print_what_it_shows(self):
        blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", read("docs/library.md"))
        self.assertIn("python", dict(blocks))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.home)
        namespace = {"__name__": "example"}
        printed = None
        for language, text in blocks:
            if language == "python":
                with contextlib.redirect_stdout(io.StringIO()) as output:
                    exec(text, namespace)
                printed = output.getvalue()
            elif not language and printed:  # A plain block after an example is its output.
                self.assertEqual(printed, text)
                printed = None


class BuildScript(Case):
    def test_without_python_it_names_the_versions_that_it_looked_for(self):
        script = read("build.bat")
        minors = [int(minor) for minor in re.findall(r'"py -3\.(\d+)"', script)]
        (message,) = [line for line in script.splitlines() if "found no Python" in line]
        self.assertIn(f"Python 3.{min(minors)} to 3.{max(minors)}", message)
        self.assertIn(f'python_version < "3.{max(minors) + 1}"', read("pyproject.toml"))

    def test_the_exe_leaves_out_compression_but_not_encryption(self):
        excluded = set(re.findall(r"--exclude-module (\S+)", read("build.bat")))
        self.assertLessEqual({"compression.zstd", "_zstd", "bz2", "lzma"}, excluded)
        self.assertEqual(excluded & {"ssl", "_ssl", "hashlib", "_hashlib"}, set())
