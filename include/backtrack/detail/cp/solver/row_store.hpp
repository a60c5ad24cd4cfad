// Propagates all the linear inequalities of a solver. Only a rise in the least value of a term can
// matter to one, so each end of a variable has lists of its own.
//
// A *precedence*, `x + c <= y`, is two arcs in those lists, and is checked on the spot. A longer
// row keeps its *slack* up to date, and sleeps until that is less than some term can still vary.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/conditional_row.hpp"
#include "backtrack/detail/cp/solver/literals.hpp"

namespace backtrack::cp::detail {

class row_store {
 public:
  /// In a `cause::reason`, with the number of the row.
  static constexpr std::uint32_t flag = 1U << 31;

  /// What `rewind` goes back to.
  struct mark {
    std::size_t rises;
    std::size_t scans;
  };

  row_store(store& s, history& log, literal_table& literals)
      : store_{s}, history_{log}, literals_{literals} {}

  std::size_t size() const { return rows_.size(); }
  const conditional_row& operator[](std::uint32_t reason) const {
    return *rows_[reason & ~flag].own;
  }
  std::uint64_t effort() const { return effort_; }
  std::size_t heap_bytes() const {
    return heap_bytes_of(rows_) + heap_bytes_of(ends_) + heap_bytes_of(places_) + 64 * terms_ +
           heap_bytes_of(rises_) + heap_bytes_of(scans_);
  }

  /// At the root. The row must outlive its use here.
  void add(const conditional_row& given) {
    const auto number = static_cast<std::uint32_t>(rows_.size());
    const auto& [terms, limit] = given.row;
    const literal condition =
        given.condition.id == 0 ? true_literal : literals_.literal_of(given.condition);
    row_state& made =
        rows_.emplace_back(row_state{limit, largest, static_cast<std::uint32_t>(open_.size()),
                                     condition, &given, terms.size() > 24});
    terms_ += terms.size() + 1;
    if (is_precedence(given)) {
      for (const std::size_t i : {0U, 1U}) {
        const arc one{limit, side_of(terms[i]), side_of(terms[1 - i]), condition, number};
        watch(one.tail).arcs.push_back(one);
        wake(places_[one.tail]);
        if (condition != true_literal) watch(side_of(condition)).arcs.push_back(one);
      }
      return;
    }
    for (const weighted_term& each : terms) {
      end& own = watch(side_of(each));
      own.uses.push_back({each.weight, number});
      made.slack -= each.weight * own.known;
    }
    if (condition != true_literal) watch(side_of(condition)).uses.push_back({0, number});
    open_.resize(open_.size() + (terms.size() + 63) / 64, ~word{0});
    if (terms.size() % 64 != 0)
      open_.back() = bits_up_to(static_cast<integer>(terms.size() % 64) - 1);
    wake(made, number);
  }

  /// Takes back the latest `add`, of a row with no condition, once all that it has done is undone.
  void remove_last() {
    const conditional_row& last = *rows_.back().own;
    for (const weighted_term& each : last.row.terms) {
      end& own = ends_[places_[side_of(each)]];
      if (!is_precedence(last)) own.uses.pop_back();
      if (is_precedence(last))
        std::erase_if(own.arcs, [this](const arc& one) { return one.row + 1 == rows_.size(); });
    }
    terms_ -= last.row.terms.size() + 1;
    open_.resize(rows_.back().first_word);
    rows_.pop_back();
  }

  /// Puts the ends that wait in topological order, so that one pass settles a chain.
  void sort_waiting() {
    std::vector<bool> is_seen(ends_.size());
    std::vector<std::pair<std::uint32_t, std::size_t>> path;  // each end with its next arc
    for (const std::uint32_t start : std::exchange(waiting_ends_, {})) {
      if (!is_seen[start]) path.emplace_back(start, 0);
      for (is_seen[start] = true; !path.empty();) {
        const std::uint32_t place = path.back().first;
        const std::size_t next = path.back().second++;
        if (next == ends_[place].arcs.size()) {
          ends_[place].is_waiting = true;
          waiting_ends_.push_front(place);
          path.pop_back();
          continue;
        }
        const arc& out = ends_[place].arcs[next];
        const std::uint32_t to = places_[out.head ^ 1];
        if (out.condition != true_literal || to == 0 || is_seen[to]) continue;
        is_seen[to] = true;
        path.emplace_back(to, 0);
      }
    }
  }

  /// Takes note of the changes to the store, and says whether there is anything to do.
  BACKTRACK_INLINE bool has_work() {
    for (; seen_ < history_.now(); ++seen_) {
      const side lower = 2 * history_.changes[seen_].before.id;
      if (lower >= places_.size()) continue;
      for (const side each : {lower, lower + 1}) {
        if (places_[each] != 0 && least(each) > ends_[places_[each]].known) wake(places_[each]);
      }
    }
    return !waiting_ends_.empty() || !waiting_rows_[0].empty();
  }

  /// A long row can wait until all else has settled.
  bool has_slow_work() const { return !waiting_rows_[1].empty(); }

  /// Does a bit of it. Returns the row that has failed, if any.
  const conditional_row* work() {
    if (waiting_ends_.empty()) {
      std::deque<std::uint32_t>& waiting = waiting_rows_[waiting_rows_[0].empty() ? 1 : 0];
      const std::uint32_t number = waiting.front();
      waiting.pop_front();
      return scan(number) ? nullptr : rows_[number].own;
    }
    end& risen = ends_[waiting_ends_.front()];
    update_slacks(risen, waiting_ends_.front());
    waiting_ends_.pop_front();
    effort_ += 4 + risen.uses.size() + risen.arcs.size() - risen.arcs_off;
    for (arc& each : std::span{risen.arcs}.subspan(risen.arcs_off)) {
      if (literals_.is_false(each.condition)) {
        std::swap(each, risen.arcs[risen.arcs_off++]);
      } else if (!follow(each)) {
        return rows_[each.row].own;
      }
    }
    return nullptr;
  }

  mark now() const { return {rises_.size(), scans_.size()}; }

  /// For a return to an earlier level, at which nothing was left to do.
  void rewind(mark start, std::uint32_t time) {
    for (; rises_.size() > start.rises; rises_.pop_back()) {
      end& own = ends_[rises_.back().place];
      const integer step = own.known - rises_.back().before;
      own.known -= step;
      own.arcs_off = rises_.back().arcs_off;
      for (const auto& [weight, row] : own.uses) rows_[row].slack += weight * step;
      effort_ += own.uses.size();
    }
    for (; scans_.size() > start.scans; scans_.pop_back()) {
      const auto [before, place, is_word] = scans_.back();
      is_word ? void(open_[place] = before)
              : void(rows_[place].widest = static_cast<integer>(before));
    }
    for (const std::uint32_t place : waiting_ends_) ends_[place].is_waiting = false;
    waiting_ends_.clear();
    for (std::deque<std::uint32_t>& waiting : waiting_rows_) {
      for (; !waiting.empty(); waiting.pop_back()) rows_[waiting.back()].is_waiting = false;
    }
    seen_ = std::min(seen_, time);
  }

  /// For just before the store forgets its history.
  void forget_history() {
    has_work();
    rises_.clear();
    scans_.clear();
    seen_ = 1;
  }

 private:
  /// A variable times two, and one more for its negative.
  using side = std::uint32_t;

  /// tail + head <= limit.
  struct arc {
    integer limit;
    side tail;
    side head;
    literal condition;
    std::uint32_t row;
  };

  struct use {
    integer weight;  ///< 0 for the condition
    std::uint32_t row;
  };

  /// The least value of a side, and what depends on that.
  struct end {
    integer known = 0;  ///< to the slacks
    side of = 0;
    std::uint32_t arcs_off = 0;  ///< the first few have a condition that is false
    bool is_waiting = false;
    std::vector<use> uses{};
    std::vector<arc> arcs{};
  };

  struct row_state {
    integer slack;
    integer widest;            ///< no term can vary by more
    std::uint32_t first_word;  ///< in `open_`
    literal condition;
    const conditional_row* own;
    bool is_long;
    bool is_waiting = false;
  };

  // What they were before.
  struct rise {
    integer before;
    std::uint32_t place;
    std::uint32_t arcs_off;
  };
  struct scanned_row {
    word before;
    std::uint32_t place;  ///< of a word of `open_`, or else of the row whose `widest` it is
    bool is_word;
  };

  static bool is_precedence(const conditional_row& given) {
    const std::vector<weighted_term>& terms = given.row.terms;
    return terms.size() == 2 && terms[0].weight == 1 && terms[1].weight == 1;
  }
  static side side_of(const weighted_term& term) { return 2 * term.id + (term.negated ? 1 : 0); }
  /// The one that rises as the literal becomes true.
  static side side_of(literal condition) { return opposite(condition); }

  BACKTRACK_INLINE integer least(side of) const {
    const domain& d = store_[of / 2];
    return of % 2 == 0 ? d.min : -d.max;
  }

  end& watch(side of) {
    places_.resize(std::max(places_.size(), 2 * store_.variables()));
    if (places_[of] == 0) {
      places_[of] = static_cast<std::uint32_t>(ends_.size());
      ends_.push_back({view{of / 2, of % 2 == 1}.min(past_domains{store_, history_, 1}), of});
      wake(places_[of]);
    }
    return ends_[places_[of]];
  }

  BACKTRACK_INLINE void wake(std::uint32_t place) {
    if (!std::exchange(ends_[place].is_waiting, true)) waiting_ends_.push_back(place);
  }

  BACKTRACK_INLINE void update_slacks(end& risen, std::uint32_t place) {
    risen.is_waiting = false;
    const integer step = least(risen.of) - risen.known;
    rises_.push_back({risen.known, place, risen.arcs_off});
    risen.known += step;
    for (const auto& [weight, number] : risen.uses) {
      row_state& row = rows_[number];
      row.slack -= weight * step;
      if (row.slack >= row.widest || row.is_waiting || literals_.is_false(row.condition) ||
          (row.slack >= 0 && literals_.is_open(row.condition)))
        continue;
      wake(row, number);
    }
  }

  void wake(row_state& row, std::uint32_t number) {
    row.is_waiting = true;
    waiting_rows_[row.is_long ? 1 : 0].push_back(number);
  }

  /// For a row that can't hold. Returns false if it has to.
  bool switch_off(literal condition, std::uint32_t row) {
    if (literals_.is_true(condition)) return false;
    history_.why = {flag | row, true_literal};
    store_.fix_two_valued(atom_of(condition), condition % 2 == 0);
    literals_.update();
    return true;
  }

  /// `most` is not below its least.
  BACKTRACK_INLINE void lower(side of, integer most, std::uint32_t row) {
    history_.why = {flag | row, true_literal};
    store_.keep_between(of / 2, of % 2 == 0 ? -largest : -most, of % 2 == 0 ? most : largest);
    literals_.update();
  }

  BACKTRACK_INLINE bool follow(const arc& each) {
    const integer most = each.limit - least(each.tail);
    if (least(each.head) > most) return switch_off(each.condition, each.row);
    if (-least(each.head ^ 1) > most && literals_.is_true(each.condition))
      lower(each.head, most, each.row);
    return true;
  }

  bool scan(std::uint32_t number) {
    row_state& row = rows_[number];
    row.is_waiting = false;
    if (literals_.is_false(row.condition)) return true;
    if (row.slack < 0) return switch_off(row.condition, number);
    if (literals_.is_open(row.condition)) return true;
    scans_.push_back({static_cast<word>(std::exchange(row.widest, 0)), number, false});
    effort_ += 8;
    for (std::size_t first = 0; first < row.own->row.terms.size() && scan_word(row, number, first);)
      first += 64;
    return true;
  }

  /// Returns whether later terms may still be too wide.
  BACKTRACK_INLINE bool scan_word(row_state& row, std::uint32_t number, std::size_t first) {
    const auto place = static_cast<std::uint32_t>(row.first_word + first / 64);
    word fixed = 0;
    word rest = open_[place];
    for (; rest != 0; rest &= rest - 1, ++effort_) {
      const std::size_t i = first + static_cast<std::size_t>(lowest_bit(rest));
      if (i >= 8 && row.own->widths[i / 8 - 1] <= row.slack) {
        row.widest = std::max(row.widest, row.own->widths[i / 8 - 1]);
        break;
      }
      const weighted_term& each = row.own->row.terms[i];
      const domain& d = store_[each.id];
      if (each.weight * (d.max - d.min) > row.slack)
        lower(side_of(each),
              least(side_of(each)) + (row.slack < each.weight ? 0 : row.slack / each.weight),
              number);
      row.widest = std::max(row.widest, each.weight * (d.max - d.min));
      fixed |= d.is_fixed() ? rest & -rest : 0;
    }
    if (fixed != 0)
      scans_.push_back({std::exchange(open_[place], open_[place] ^ fixed), place, true});
    return rest == 0;
  }

  store& store_;
  history& history_;
  literal_table& literals_;
  std::vector<row_state> rows_;
  std::vector<end> ends_{1};
  std::vector<std::uint32_t> places_;  ///< by side: in `ends_`, or 0
  std::deque<std::uint32_t> waiting_ends_;
  std::array<std::deque<std::uint32_t>, 2> waiting_rows_;  ///< short, and long
  std::vector<word> open_;  ///< a bit for each term that has not been seen fixed
  std::vector<rise> rises_;
  std::vector<scanned_row> scans_;
  std::uint32_t seen_ = 1;  ///< the time up to which it knows of the changes
  std::size_t terms_ = 0;
  std::uint64_t effort_ = 0;
};

}  // namespace backtrack::cp::detail
