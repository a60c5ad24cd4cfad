// Reads FlatZinc. Nothing here recurses, however deeply annotations are nested.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>
#include "lexer.hpp"

namespace flatzinc {

class parser {
  using token = lexer::token;
  using kind = term::kind;

 public:
  /// It throws `input_error`.
  static file read(std::string_view text) {
    parser self{text};
    while (!self.in_.take("solve")) self.read_item();
    self.read_solve_item();
    self.in_.expect(token::end, "the end of the file");
    return std::move(self.made_);
  }

 private:
  explicit parser(std::string_view text) : in_{text} {}

  /// A call or an array whose end hasn't come yet.
  struct open_term {
    std::string_view name;  ///< empty for an array
    terms items;
  };

  void read_item() {
    line_ = in_.line();
    if (in_.take("predicate")) {
      while (in_.next() != token::end && !in_.take(";")) in_.expect(in_.next(), "");
      return;
    }
    if (in_.take("constraint")) {
      call made{in_.expect(token::name, "the name of a constraint"), {}, line_};
      in_.expect("(");
      while (!in_.take(")")) {
        if (!made.arguments.empty()) in_.expect(",");
        made.arguments.push_back(read_value());
      }
      made.is_domain_consistent = std::ranges::any_of(read_annotations(), [this](const term& each) {
        return made_.name_of(each) == "domain" || made_.name_of(each) == "domain_propagation";
      });
      made_.constraints.push_back(std::move(made));
    } else {
      read_declaration();
    }
    in_.expect(";");
  }

  void read_declaration() {
    std::optional<std::int64_t> length;
    if (in_.take("array")) {
      for (const char* next : {"[", "1", ".."}) in_.expect(next);
      length = std::max<std::int64_t>(in_.expect_number(), 0);
      for (const char* next : {"]", "of"}) in_.expect(next);
    }
    const bool is_variable = in_.take("var");
    const bool is_for_annotations =
        !is_variable && (in_.take("float") || in_.take("string") || in_.take("ann"));
    variable type = is_for_annotations ? variable{std::nullopt, false, line_}
                                       : read_type(is_variable && length != 0);
    in_.expect(":");
    const std::string_view name = in_.expect(token::name, "a name");
    const terms annotations = read_annotations();

    term value{kind::variable, std::ssize(made_.variables)};
    if (is_variable && !length && !in_.take("=")) {
      type.name = name;
      type.is_introduced = std::ranges::any_of(annotations, [this](const term& each) {
        return made_.name_of(each) == "var_is_introduced";
      });
      made_.variables.push_back(type);
    } else {
      if (!is_variable || length) in_.expect("=");
      value = read_value(is_for_annotations);
      if ((value.what == kind::array) != length.has_value() ||
          std::ssize(made_.items_of(value)) != length.value_or(1))
        throw input_error{line_,
                          "the value of `" + std::string{name} + "` is not of its declared size"};
      if (is_variable) restrict(value, type);
    }
    if (!names_.emplace(name, value).second)
      throw input_error{line_, "`" + std::string{name} + "` is declared twice"};
    for (const term& each : annotations) note_output({name, value, type.is_boolean, {}}, each);
  }

  variable read_type(bool has_variables) {
    if (in_.take("bool")) return {integer_set{{0, 1}}, true, line_};
    if (in_.take("int")) return {std::nullopt, false, line_};
    if (in_.next() == token::real || in_.take("float"))
      throw input_error{line_, "floats are not supported"};
    if (in_.take("set")) {
      if (has_variables)
        throw input_error{line_,
                          "set variables are not supported; compile the model for this solver, or "
                          "with nosets.mzn"};
      in_.expect("of");
      if (in_.take("int")) return {std::nullopt, false, line_};
    }
    if (in_.next() == token::name || in_.next() == token::end)
      in_.fail("a declaration, `constraint` or `solve`");
    const term values = read_value();
    if (values.what != kind::set) throw input_error{line_, "a type needs a range or a set"};
    variable type{std::move(made_.sets.back()), false, line_};
    made_.sets.pop_back();
    return type;
  }

  /// For a declaration that gives other names to variables or numbers.
  void restrict(const term& value, const variable& type) {
    if (type.domain) made_.sets.push_back(*type.domain);
    for (const term& each : made_.items_of(value)) {
      if (each.what != kind::number && each.what != kind::variable)
        throw input_error{line_, "a variable can stand only for a variable or a number"};
      const bool is_known = type.is_boolean && each.what == kind::variable &&
                            made_.variables[each.index()].is_boolean;
      if (type.domain && !is_known)
        made_.constraints.push_back(
            {"set_in", {each, {kind::set, std::ssize(made_.sets) - 1}}, line_});
    }
  }

  void note_output(output shown, const term& annotation) {
    if (annotation.what != kind::call) return;
    const call& said = made_.calls[annotation.index()];
    if (said.name != "output_var" && said.name != "output_array") return;
    for (const term& each : made_.items_of(shown.value)) {
      if (each.what != kind::number && each.what != kind::variable)
        throw input_error{line_, "only variables can be output"};
    }
    for (const term& argument : said.arguments) {
      for (const term& each : made_.items_of(argument)) {
        if (each.what != kind::set) throw input_error{line_, "output_array needs ranges"};
        const integer_set& indices = made_.sets[each.index()];
        shown.dimensions.push_back(indices.empty() ? range{1, 0} : indices[0]);
      }
    }
    made_.outputs.push_back(std::move(shown));
  }

  void read_solve_item() {
    made_.solve_line = line_ = in_.line();
    made_.search = read_annotations();
    if (!in_.take("satisfy")) {
      made_.wanted = in_.take("minimize") ? goal::minimize : goal::maximize;
      if (made_.wanted == goal::maximize && !in_.take("maximize"))
        in_.fail("`satisfy`, `minimize` or `maximize`");
      made_.objective = read_value();
      if (made_.objective.what != kind::number && made_.objective.what != kind::variable)
        throw input_error{line_, "the objective must be a variable or a number"};
    }
    in_.expect(";");
  }

  terms read_annotations() {
    terms all;
    while (in_.take("::")) all.push_back(read_value(true));
    return all;
  }

  term read_value(bool is_annotation = false) {
    for (std::vector<open_term> open;;) {
      std::optional<term> done;
      if (!open.empty() && in_.take(open.back().name.empty() ? "]" : ")")) {
        done = close(std::move(open.back()));
        open.pop_back();
      } else {
        if (!open.empty() && !open.back().items.empty()) in_.expect(",");
        done = start_value(open, is_annotation);
      }
      if (done && open.empty()) return *done;
      if (done) open.back().items.push_back(*done);
    }
  }

  /// Returns nothing if it has opened a call or an array.
  std::optional<term> start_value(std::vector<open_term>& open, bool is_annotation) {
    if (in_.next() == token::number) {
      const std::int64_t first = in_.expect_number();
      if (!in_.take("..")) return term{kind::number, first};
      const std::int64_t last = in_.expect_number();
      return add_set(first <= last ? integer_set{{first, last}} : integer_set{});
    }
    if (in_.take("{")) return read_listed_set();
    if (in_.take("[")) {
      open.emplace_back();
      return std::nullopt;
    }
    if (in_.next() == token::real && !is_annotation)
      throw input_error{in_.line(), "floats are not supported"};
    if (is_annotation && (in_.next() == token::real || in_.next() == token::text)) {
      in_.expect(in_.next(), "");
      if (in_.take("..")) in_.expect(token::real, "a float");
      return term{kind::other};
    }
    const std::size_t line = in_.line();
    const std::string_view name = in_.expect(token::name, "a value");
    if (is_annotation && in_.take("(")) {
      open.push_back({name, {}});
      return std::nullopt;
    }
    if (const auto known = names_.find(name); known != names_.end()) return known->second;
    if (!is_annotation)
      throw input_error{line, "`" + std::string{name} + "` has not been declared"};
    return close({name, {}});
  }

  term close(open_term whole) {
    if (whole.name.empty()) {
      made_.arrays.push_back(std::move(whole.items));
      return {kind::array, std::ssize(made_.arrays) - 1};
    }
    made_.calls.push_back({whole.name, std::move(whole.items), line_});
    return {kind::call, std::ssize(made_.calls) - 1};
  }

  term read_listed_set() {
    std::vector<std::int64_t> values;
    while (!in_.take("}")) {
      if (!values.empty()) in_.expect(",");
      if (in_.next() == token::real) throw input_error{in_.line(), "floats are not supported"};
      values.push_back(in_.expect_number());
    }
    std::ranges::sort(values);
    integer_set made;
    for (const std::int64_t value : values) {
      if (made.empty() || value - 1 > made.back().last) made.push_back({value, value});
      made.back().last = value;
    }
    return add_set(std::move(made));
  }

  term add_set(integer_set values) {
    made_.sets.push_back(std::move(values));
    return {kind::set, std::ssize(made_.sets) - 1};
  }

  lexer in_;
  std::size_t line_ = 0;  ///< where the item starts
  file made_;
  std::unordered_map<std::string_view, term> names_{{"false", {kind::number, 0}},
                                                    {"true", {kind::number, 1}}};
};

}  // namespace flatzinc
