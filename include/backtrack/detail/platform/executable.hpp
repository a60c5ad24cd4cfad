// The files from which the running code was loaded.
#pragma once

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <link.h>
#endif

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace backtrack::detail {

inline std::filesystem::path program_file() {
#if defined(_WIN32)
  const char* const name = _pgmptr;
  return name != nullptr ? name : "";
#elif defined(__APPLE__)
  std::string name(4096, '\0');
  auto size = static_cast<std::uint32_t>(name.size());
  return ::_NSGetExecutablePath(name.data(), &size) == 0 ? name.c_str() : "";
#else
  return "/proc/self/exe";  // which stays the same file when a new build takes its name
#endif
}

/// Empty for an address in the program itself, and on systems other than Linux.
inline std::filesystem::path shared_library_with([[maybe_unused]] const void* address) {
#ifdef __linux__
  struct lookup {
    std::uintptr_t address;
    const char* name = "";
  } wanted{reinterpret_cast<std::uintptr_t>(address)};
  const auto look_in = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    lookup& own = *static_cast<lookup*>(data);
    for (int i = 0; i < object->dlpi_phnum; ++i) {
      const auto& segment = object->dlpi_phdr[i];
      if (own.address - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
        own.name = object->dlpi_name;
    }
    return 0;
  };
  if (address != nullptr) ::dl_iterate_phdr(look_in, &wanted);
  return wanted.name;
#else
  return {};
#endif
}

}  // namespace backtrack::detail
