// Which code is running: the program, and the shared library that has some address.
#pragma once

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <link.h>
#endif

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace backtrack::detail {

/// A program or a shared library, as it was loaded.
struct loaded_object {
  std::string build_id{};        ///< the linker's hash of it, if it has left one
  std::filesystem::path file{};  ///< otherwise; it can't be read if it is no longer that code
};

#ifdef __linux__

/// The file that is mapped at an address. Linux adds " (deleted)" to the name of one that has been
/// replaced, and only the program can still be read then.
inline std::filesystem::path file_mapped_at(std::uintptr_t address) {
  std::ifstream maps{"/proc/self/maps"};
  std::uintptr_t from = 0;
  std::uintptr_t to = 0;
  for (std::string rest; std::getline((maps >> std::hex >> from).ignore() >> to, rest);) {
    if (address < from || address >= to || rest.find('/') == std::string::npos) continue;
    const std::string name = rest.substr(rest.find('/'));
    std::error_code ignored;
    return name == std::filesystem::read_symlink("/proc/self/exe", ignored) ? "/proc/self/exe"
                                                                            : name;
  }
  return {};
}

/// Each ELF note is a header, a name and a description, and those two are padded to `alignment`.
inline std::string_view build_id_among(std::string_view notes, std::size_t alignment) {
  const auto padded = [=](std::size_t size) {
    return (size + alignment - 1) / alignment * alignment;
  };
  for (ElfW(Nhdr) note; notes.size() >= sizeof note;) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t description = padded(sizeof note + note.n_namesz);
    const std::size_t end = padded(description + note.n_descsz);
    if (end > notes.size()) break;
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note).starts_with("GNU"))
      return notes.substr(description, note.n_descsz);
    notes.remove_prefix(end);
  }
  return {};
}

inline loaded_object identify_object(const dl_phdr_info& object) {
  std::uintptr_t start = 0;
  for (int i = 0; i < object.dlpi_phnum; ++i) {
    const auto& segment = object.dlpi_phdr[i];
    const std::uintptr_t address = object.dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_LOAD && start == 0) start = address;
    if (segment.p_type != PT_NOTE) continue;
    const auto* const notes = reinterpret_cast<const char*>(address);  // NOLINT(*-int-to-ptr)
    const std::string_view id =
        build_id_among({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
    if (!id.empty()) return {.build_id = std::string{id}};
  }
  return {.file = file_mapped_at(start)};
}

#endif

/// The program; and on Linux the shared library that has the address `code`, if one does.
inline std::vector<loaded_object> objects_with([[maybe_unused]] const void* code) {
#if defined(__linux__)
  struct lookup {
    std::uintptr_t address;
    std::vector<dl_phdr_info> found;
  } wanted{reinterpret_cast<std::uintptr_t>(code), {}};
  wanted.found.reserve(2);
  const auto look_in = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    lookup& own = *static_cast<lookup*>(data);
    bool is_wanted = own.found.empty();  // the program comes first
    for (int i = 0; i < object->dlpi_phnum; ++i) {
      const auto& segment = object->dlpi_phdr[i];
      is_wanted = is_wanted || own.address - object->dlpi_addr - segment.p_vaddr < segment.p_memsz;
    }
    if (is_wanted) own.found.push_back(*object);
    return own.found.size() == 2 ? 1 : 0;
  };
  ::dl_iterate_phdr(look_in, &wanted);
  std::vector<loaded_object> all;
  all.reserve(2);
  for (const dl_phdr_info& each : wanted.found) all.push_back(identify_object(each));
  return all;
#elif defined(_WIN32)
  return {{.file = _pgmptr != nullptr ? _pgmptr : ""}};
#elif defined(__APPLE__)
  std::string name(4096, '\0');
  auto size = static_cast<std::uint32_t>(name.size());
  return {{.file = ::_NSGetExecutablePath(name.data(), &size) == 0 ? name.c_str() : ""}};
#else
  return {{.file = "/proc/self/exe"}};
#endif
}

}  // namespace backtrack::detail
