"""The README's puzzle builds and runs outside the checkout, in each way of getting the library."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from toolchain import ROOT, call

PUZZLE, EXPECTED = re.findall(r"```cpp\n(.*?)```.*?```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[0]
WITHOUT_EXTRAS = ["-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_boost_program_options=ON"]
ONLY_THE_LIBRARY = ["-DBACKTRACK_EXAMPLES=OFF", "-DBACKTRACK_TESTS=OFF", *WITHOUT_EXTRAS]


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

    def consume(self, name: str, *settings: str) -> Path:
        build = self.folder / f"build-{name}"
        call("cmake", "-S", self.folder / "consumer", "-B", build, "-GNinja", *settings)
        call("cmake", "--build", build)
        self.assertEqual(call(build / "puzzle"), EXPECTED)
        return build

    def expect_nothing_of_ours(self, build: Path) -> None:
        commands = call("ninja", "-C", build, "-t", "commands").splitlines()
        self.assertEqual(len(commands), 2)  # to compile and to link
        self.assertNotRegex(" ".join(commands), r" -W[^l]| -O|program_options|mpi")
        self.assertIn("Total Tests: 0", call("ctest", "--test-dir", build, "-N"))
        call("cmake", "--install", build, "--prefix", build / "prefix")
        self.assertFalse((build / "prefix").exists())

    def test_a_moved_prefix(self) -> None:
        build = self.consume("moved", "-DWAY=package", f"-DCMAKE_PREFIX_PATH={self.folder}/moved", *WITHOUT_EXTRAS)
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
        settings = ["-DWAY=subdirectory", f"-DFROM={self.folder}/source"]
        build = self.consume("subdirectory", *settings)
        self.expect_nothing_of_ours(build)
        self.assertNotIn("MPI_CXX", (build / "CMakeCache.txt").read_text())
        build = self.consume("subdirectory-components", *settings, f"-DWITH_COMPONENTS={self.folder}/source/examples")
        self.assertTrue((build / "cluster_puzzle").exists())

    def test_fetch_content(self) -> None:
        git = ["git", "-C", f"{self.folder}/source", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        call(*git, "init", "-b", "main")
        call(*git, "add", ".")
        call(*git, "commit", "-m", "All")
        self.expect_nothing_of_ours(self.consume("fetch", "-DWAY=fetch", f"-DFROM=file://{self.folder}/source"))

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
        self.consume("tarball", "-DWAY=package", f"-DCMAKE_PREFIX_PATH={next(self.folder.glob('tarball/*'))}")

    def test_debian_package(self) -> None:
        package = next(self.folder.glob("packages/*.deb"))
        self.assertIn("librange-v3-dev", call("dpkg-deb", "--field", package, "Depends"))
        call("dpkg-deb", "--extract", package, self.folder / "deb")
        self.consume("deb", "-DWAY=package", f"-DCMAKE_PREFIX_PATH={self.folder}/deb/usr")
