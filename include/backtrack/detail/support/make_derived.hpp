// `std::make_unique`, for a class that is only ever owned through its base.
#pragma once

#include <concepts>
#include <memory>
#include <utility>

namespace backtrack::detail {

/// A `std::unique_ptr` to each worker and cursor type would take a tenth of the time to compile.
template <class Base, std::derived_from<Base> Derived, class... Arguments>
  requires std::has_virtual_destructor_v<Base>
std::unique_ptr<Base> make_derived(Arguments&&... arguments) {
  return std::unique_ptr<Base>{
      static_cast<Base*>(new Derived(std::forward<Arguments>(arguments)...))};
}

}  // namespace backtrack::detail
