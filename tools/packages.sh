# shellcheck shell=bash
# The Debian packages that each job needs, and `require`, which installs the missing ones.
# shellcheck disable=SC2034  # the scripts that source this use the lists

build_packages=(g++ cmake ninja-build libboost-dev libboost-program-options-dev librange-v3-dev)
mpi_packages=(libopenmpi-dev openmpi-bin)
test_packages=("${build_packages[@]}" "${mpi_packages[@]}" libboost-test-dev python3)
slow_test_packages=(clang-19 chromium firefox-esr graphviz git iproute2 pkg-config minizinc flatzinc)
lint_packages=(clang-19 clang-22 clang-format-19 clang-tidy-22 libclang-rt-19-dev shellcheck mypy black)
platform_packages=(g++-mingw-w64-x86-64-posix wine wine64 g++-aarch64-linux-gnu qemu-user clang-19)
benchmark_packages=("${build_packages[@]}" "${mpi_packages[@]}" libbenchmark-dev libgecode-dev
  python3)

# Without apt it can't tell what is missing, so it names them all and goes on.
require() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs what Debian calls: $*" >&2
    return
  fi
  local package known missing=() as_root=()
  known=$(dpkg-query -W -f '<${Package} ${db:Status-Status}>' "$@" 2>/dev/null) || true
  for package; do
    [[ $known == *"<$package installed>"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  {
    "${as_root[@]}" apt-get update &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || {
    echo "Could not install: ${missing[*]}" >&2
    return 1
  }
}
