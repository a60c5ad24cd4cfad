"""The hash of the build describes the code that is loaded, whatever has become of its files."""

import re
import tempfile
import unittest
from pathlib import Path

from toolchain import ROOT, call

# After loading the library, it can leave the folder, or replace the library's file.
PROGRAM = """
#include <backtrack/detail/checkpoint/build_hash.hpp>
#include <cstdio>
const void* anchor();
int main(int argc, char** argv) {
  const std::string step = argc > 1 ? argv[1] : "";
  if (step == "leave") std::filesystem::current_path("/");
  if (step == "replace") std::filesystem::rename("other.so", "libown.so");
  const auto hash = backtrack::detail::build_hash(anchor());
  std::puts(hash ? std::to_string(*hash).c_str() : "none");
}
"""


class BuildIdentity(unittest.TestCase):
    def test_with_and_without_a_build_id(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            call("g++", "-std=c++20", f"-I{ROOT}/include", "-c", "-xc++", "-", "-o", folder / "main.o", text=PROGRAM)
            for style in ("sha1", "none"):
                self.check(folder, f"-Wl,--build-id={style}", has_id=style != "none")

    def check(self, folder: Path, flag: str, has_id: bool) -> None:
        for size, name in enumerate(("libown.so", "other.so")):
            source = f"int size = {size + 1}; const void* anchor() {{ return &size; }}"
            call("g++", flag, "-shared", "-fPIC", "-xc++", "-", "-o", folder / name, text=source)
        call("g++", flag, folder / "main.o", f"-L{folder}", "-lown", "-o", folder / "main")
        (loader,) = re.findall(r"interpreter: (.*)]", call("readelf", "-l", folder / "main"))

        def hash_of(*words: str) -> str:
            return call("env", "-C", folder, "LD_LIBRARY_PATH=.", *words).strip()

        first = hash_of("./main")
        self.assertNotEqual(first, "none")
        self.assertEqual(hash_of("./main", "leave"), first)
        self.assertEqual(hash_of(loader, "./main"), first)
        self.assertEqual(hash_of("./main", "replace"), first if has_id else "none")
        self.assertNotIn(hash_of("./main"), (first, "none"))
