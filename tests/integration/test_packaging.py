"""The tutorial's queens build and run outside the checkout, in each way of getting the library."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from toolchain import ROOT, call

PUZZLE, EXPECTED = re.findall(r"```cpp\n(.*?)```.*?```text\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)[1]
MODEL, MODEL_PRINTS = re.findall(r"```cpp\n(.*?)```.*?```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
WITHOUT_EXTRAS = ["-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON"]
ONLY_THE_LIBRARY = ["-DBACKTRACK_MINIZINC=OFF", "-DBACKTRACK_EXAMPLES=OFF", "-DBACKTRACK_TESTS=OFF", *WITHOUT_EXTRAS]


class Packaging(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = folder = Path(scratch.name)
        shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns("build", ".git"))
        shutil.copytree(Path(__file__).parent / "consumer", folder / "consumer")
        (folder / "consumer/main.cpp").write_text(PUZZLE)
        call("cmake", "-S", folder / "source", "-B", folder / "library", *ONLY_THE_LIBRARY)
        call("cmake", "--install", folder / "library", "--prefix", folder / "installed")
        call("cpack", "--config", folder / "library/CPackConfig.cmake", "-B", folder / "packages")
        (folder / "installed").rename(folder / "moved")

    def configure(self, name: str, *settings: str) -> Path:
        build = self.folder / f"build-{name}"
        call("cmake", "-S", self.folder / "consumer", "-B", build, "-GNinja", *settings)
        return build

    def expect_the_installed_library(self, name: str, prefix: Path) -> None:
        """Which another test compiles."""
        call("diff", "-r", prefix / "include", self.folder / "moved/include")
        self.expect_nothing_of_ours(self.configure(name, "-DWAY=package", f"-DCMAKE_PREFIX_PATH={prefix}"))

    def consume(self, name: str, *settings: str) -> Path:
        build = self.configure(name, *settings)
        call("cmake", "--build", build)
        self.assertEqual(call(build / "puzzle"), EXPECTED)
        return build

    def expect_nothing_of_ours(self, build: Path) -> None:
        commands = call("ninja", "-C", build, "-t", "commands").splitlines()
        self.assertEqual(len(commands), 2)  # to compile and to link
        self.assertNotRegex(" ".join(commands), r" -W[^l]| -O|mpi")
        self.assertIn("Total Tests: 0", call("ctest", "--test-dir", build, "-N"))
        call("cmake", "--install", build, "--prefix", build / "prefix")
        self.assertFalse((build / "prefix").exists())

    def test_a_moved_prefix(self) -> None:
        """The test of the components compiles against it."""
        build = self.configure("moved", "-DWAY=package", f"-DCMAKE_PREFIX_PATH={self.folder}/moved", *WITHOUT_EXTRAS)
        self.expect_nothing_of_ours(build)

    def test_components(self) -> None:
        settings = ["-DWAY=package", f"-DCMAKE_PREFIX_PATH={self.folder}/moved", "-DCOMPONENTS=cli;mpi"]
        build = self.consume(
            "components", *settings, f"-DWITH_COMPONENTS={self.folder}/moved/share/doc/backtrack/examples"
        )
        self.assertTrue((build / "cluster_puzzle").exists())
        with self.assertRaisesRegex(AssertionError, "is not available"):
            self.consume("no-components", *settings, *WITHOUT_EXTRAS)

    def test_add_subdirectory(self) -> None:
        build = self.configure("subdirectory", "-DWAY=subdirectory", f"-DFROM={self.folder}/source")
        self.expect_nothing_of_ours(build)
        self.assertNotIn("MPI_CXX", (build / "CMakeCache.txt").read_text())

    def test_fetch_content(self) -> None:
        git = ["git", "-C", f"{self.folder}/source", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        call(*git, "init", "-b", "main")
        call(*git, "add", ".")
        call(*git, "commit", "-m", "All")
        settings = ["-DWAY=fetch", f"-DFROM=file://{self.folder}/source"]
        self.expect_nothing_of_ours(self.configure("fetch", *settings))
        build = self.consume("fetch", *settings, "-DPRECOMPILED=ON", f"-DWITH_COMPONENTS={self.folder}/source/examples")
        self.assertTrue((build / "cluster_puzzle").exists())
        self.assertTrue(list(build.glob("CMakeFiles/puzzle.dir/*.gch")))
        self.assertRegex(call("nm", "-C", build / "CMakeFiles/puzzle.dir/main.cpp.o"), r" U \S*run_search")
        self.assertNotIn("-fmodules", call("ninja", "-C", build, "-t", "commands"))  # g++ would ignore the header
        self.assertEqual(call(build / "checked_puzzle"), EXPECTED)
        self.assertFalse(list(build.rglob("*backtrack_constraints.a")))
        self.assertRegex(call("ninja", "-C", build, "-t", "commands", "solver"), "SEPARATE_SOLVER.*main.cpp")
        self.assertIn("backtrack::precompiled", next(build.glob("CMakeFiles/Export/*/solver.cmake")).read_text())

    def test_a_boost_that_is_only_headers(self) -> None:
        settings = [
            "-DWAY=package",
            f"-DCMAKE_PREFIX_PATH={self.folder}/moved",
            "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON",
        ]
        self.consume("headers", *settings)
        with self.assertRaisesRegex(AssertionError, "is not available"):
            self.configure("headers-cli", *settings, "-DCOMPONENTS=cli")

    def test_running_a_file_from_anywhere(self) -> None:
        home = self.folder / "my puzzles"
        home.mkdir()
        (home / "plain.cpp").write_text(PUZZLE)
        with_flags = "int main(int argc, char** argv) { return backtrack::cli::run(argc, argv, queens{6}, [](auto&, auto&) {}); }"
        (home / "flags.cpp").write_text("#include <backtrack/cli.hpp>\n" + PUZZLE.split("int main")[0] + with_flags)
        (home / "wrong.cpp").write_text("mistake")
        launcher = self.folder / "unoptimised"  # which halves the time that this test takes
        launcher.write_text('#!/bin/sh\nexec "$@" -O0\n')
        launcher.chmod(0o755)
        run = ["env", "-C", f"{home}", f"CMAKE_CXX_COMPILER_LAUNCHER={launcher}", f"{self.folder}/source/tools/run"]
        self.assertEqual(call(*run, "plain.cpp"), EXPECTED)
        self.assertEqual(call(*run, "flags.cpp", "--count"), "4\n")
        (home / "plain.cpp").write_text(PUZZLE.replace("{12}", "{8}"))
        self.assertEqual(call(*run, "plain.cpp"), EXPECTED.replace("14200", "92"))
        with self.assertRaisesRegex(AssertionError, "wrong.cpp:1:1: error"):
            call(*run, "wrong.cpp")
        self.assertEqual(len(list(home.iterdir())), 3)
        self.assertFalse(list(self.folder.glob("source/build/**/*backtrack_constraints.a")))
        (home / "model.cpp").write_text(MODEL)
        self.assertEqual(call(*run, "model.cpp"), MODEL_PRINTS)
        [own_code] = self.folder.glob("source/build/puzzle/CMakeFiles/**/model.cpp.o")
        self.assertNotRegex(call("nm", "-C", "--defined-only", own_code), "walker<|solver::|::propagate")

    def test_pkg_config(self) -> None:
        os.environ["PKG_CONFIG_PATH"] = f"{self.folder}/moved/share/pkgconfig"
        flags = call("pkg-config", "--cflags", "--libs", "backtrack").split()
        call("g++", "-std=c++20", self.folder / "consumer/main.cpp", *flags, "-o", self.folder / "puzzle")
        self.assertEqual(call(self.folder / "puzzle"), EXPECTED)
        self.assertIn("-lboost_program_options", call("pkg-config", "--libs", "backtrack-cli"))

    def test_pkg_config_with_an_absolute_include_folder(self) -> None:
        build, headers = self.folder / "absolute", self.folder / "headers"
        call(
            "cmake",
            "-S",
            self.folder / "source",
            "-B",
            build,
            *ONLY_THE_LIBRARY,
            f"-DCMAKE_INSTALL_INCLUDEDIR={headers}",
        )
        self.assertIn(f"-I{headers}", call("pkg-config", "--cflags", build / "backtrack.pc").split())

    def test_tarball(self) -> None:
        shutil.unpack_archive(next(self.folder.glob("packages/*.tar.gz")), self.folder / "tarball")
        self.expect_the_installed_library("tarball", next(self.folder.glob("tarball/*")))

    def test_debian_package(self) -> None:
        package = next(self.folder.glob("packages/*.deb"))
        self.assertIn("librange-v3-dev", call("dpkg-deb", "--field", package, "Depends"))
        call("dpkg-deb", "--extract", package, self.folder / "deb")
        self.expect_the_installed_library("deb", self.folder / "deb/usr")
