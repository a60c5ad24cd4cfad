// A problem's states and moves as text for a picture.
#pragma once

#include <concepts>
#include <ostream>
#include <string>
#include "backtrack/detail/erased/typed_problem.hpp"
#include "backtrack/detail/search/library_problem.hpp"

namespace backtrack::detail {

template <class Print, class P>
concept printer_for = std::invocable<const Print&, std::ostream&, const state_t<P>&>;

class any_labels {
 public:
  virtual void print(std::ostream& out, const any_state& state) const = 0;
  virtual std::string move_label(const any_state& state, const any_move& move) const = 0;
  virtual std::string why_rejected(const any_state& state, const any_move& move) const = 0;
  virtual std::string root_note(const any_state& root) const = 0;

  // Only a constraint model has words for these.
  virtual std::string effect_of(const any_state& state, const any_move& move) const = 0;
  virtual std::string values_left(const any_state& state) const = 0;

 protected:
  ~any_labels() = default;
};

template <problem P, printer_for<P> Print>
class typed_labels final : public any_labels {
  using typed = typed_problem<P>;

 public:
  typed_labels(const P& p, const Print& print) : problem_{p}, print_{print} {}

 private:
  void print(std::ostream& out, const any_state& s) const override { print_(out, typed::own(s)); }

  std::string move_label([[maybe_unused]] const any_state& s, const any_move& m) const override {
    if constexpr (has_move_label<P>) {
      return make_label(problem_.move_label(typed::own(s), typed::own(m)));
    } else {
      return label_of(typed::own(m));
    }
  }

  std::string why_rejected([[maybe_unused]] const any_state& s,
                           [[maybe_unused]] const any_move& m) const override {
    if constexpr (has_why_rejected<P>)
      return make_label(problem_.why_rejected(typed::own(s), typed::own(m)));
    return {};
  }

  std::string root_note([[maybe_unused]] const any_state& s) const override {
    if constexpr (requires { make_label(problem_.root_note(typed::own(s))); })
      return make_label(problem_.root_note(typed::own(s)));
    return {};
  }

  std::string effect_of([[maybe_unused]] const any_state& s,
                        [[maybe_unused]] const any_move& m) const override {
    if constexpr (requires { &library_hooks<P>::effect_of; })
      return library_hooks<P>::effect_of(problem_, typed::own(s), typed::own(m)).words;
    return {};
  }

  std::string values_left([[maybe_unused]] const any_state& s) const override {
    if constexpr (requires { &library_hooks<P>::values_left; })
      return library_hooks<P>::values_left(problem_, typed::own(s));
    return {};
  }

  const P& problem_;
  const Print& print_;
};

}  // namespace backtrack::detail
