// Why a literal is true, or why a propagator has failed: the literals that have forced it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>
#include "backtrack/detail/cp/kernel/network.hpp"
#include "backtrack/detail/cp/solver/clause_store.hpp"
#include "backtrack/detail/cp/solver/probe.hpp"
#include "backtrack/detail/cp/solver/row_store.hpp"

namespace backtrack::cp::detail {

class reasons {
 public:
  reasons(const store& s, const history& log, const std::shared_ptr<const network>& net,
          const row_store& rows, literal_table& literals, const clause_store& clauses,
          learning_probe* probe)
      : store_{s},
        history_{log},
        net_{net},
        rows_{rows},
        literals_{literals},
        clauses_{clauses},
        probe_{probe} {}

  const cause& cause_of(literal l) const {
    return history_.changes[literals_.stamp_of(l).time()].why;
  }
  /// For a change that no clause has asserted.
  const propagator& maker_of(const cause& why) const {
    return why.reason >= row_store::flag ? rows_[why.reason] : *(*net_)[why.reason].runs;
  }
  bool is_decision(literal l) const {
    return cause_of(l).asserted == l && cause_of(l).reason == clause_reason::decision;
  }

  /// The clause that has asserted it, if that has more than two literals; or else 0.
  std::uint32_t clause_of(literal l) const {
    const auto [reason, asserted] = cause_of(l);
    return asserted == l && reason < clause_reason::binary ? reason : 0;
  }

  /// Whether it takes little work to find its reason.
  bool is_cheap(literal l) const {
    return cause_of(l).asserted != true_literal || is_cached(l) ||
           literals_.fact_of(l).what == relation::equal ||
           maker_of(cause_of(l)).wakers().size() < 8;
  }

  /// For a literal that is open again.
  BACKTRACK_INLINE void forget(literal l) {
    if (atom_of(l) < cached_at_.size()) cached_at_[atom_of(l)] = 0;
  }

  /// For when atoms may get other meanings, or the root is another.
  void forget_all() {
    cached_at_.clear();
    cache_ = std::vector<literal>(1);
  }

  std::uint64_t effort() const { return effort_; }
  std::size_t heap_bytes() const { return heap_bytes_of(cache_) + heap_bytes_of(cached_at_); }

  /// Appends the reason for a literal that is true, and is no decision.
  BACKTRACK_INLINE void add_for(literal l, std::vector<literal>& all) {
    const auto [reason, asserted] = cause_of(l);
    if (asserted != l) return recall(l, all);
    if (reason >= clause_reason::binary)
      return all.push_back(opposite(reason - clause_reason::binary));
    for (const literal each : clauses_.literals_of(reason)) {
      if (each != l) all.push_back(opposite(each));
    }
  }

  void add_for_failure(const propagator& failed, std::vector<literal>& all) {
    ask(failed, history_.now(), std::nullopt);
    add_facts(all);
  }

  void add(std::span<const fact> facts, std::vector<literal>& all) {
    for (const fact& each : facts) all.push_back(literals_.literal_of(each));
  }

 private:
  void add_facts(std::vector<literal>& all) {
    effort_ += 16 + 8 * facts_.size();
    add(facts_, all);
    facts_.clear();
  }

  bool is_cached(literal l) const {
    return atom_of(l) < cached_at_.size() && cached_at_[atom_of(l)] != 0;
  }

  /// A reason is worked out once for as long as its literal is true.
  void recall(literal l, std::vector<literal>& all) {
    if (is_cached(l)) {
      const literal* const size = &cache_[cached_at_[atom_of(l)]];
      all.insert(all.end(), size + 1, size + 1 + *size);
      return;
    }
    const std::ptrdiff_t first = std::ssize(all);
    derive(l, all);
    if (cache_.size() > 16'000 + 2 * literals_.atoms()) forget_all();
    cached_at_.resize(literals_.atoms());
    cached_at_[atom_of(l)] = static_cast<std::uint32_t>(cache_.size());
    cache_.push_back(static_cast<literal>(std::ssize(all) - first));
    cache_.insert(cache_.end(), all.begin() + first, all.end());
  }

  void derive(literal l, std::vector<literal>& all) {
    const fact said = literals_.fact_of(l);
    const std::uint32_t time = literals_.stamp_of(l).time();
    if (const literal asserted = cause_of(l).asserted; asserted != true_literal) {
      all.push_back(asserted);
      const fact given = literals_.fact_of(asserted);
      explanation{store_, history_, time, given, facts_}.because(said);
      report(nogood::source::domain, nullptr, time, {given, !said});
    } else if (said.what == relation::equal) {
      explanation bounds{store_, history_, time, std::nullopt, facts_};
      bounds.because_at_least({said.id}, said.value);
      bounds.because_at_most({said.id}, said.value);
      report(nogood::source::domain, nullptr, time + 1, {!said});
    } else {
      ask(maker_of(cause_of(l)), time, !said);
    }
    add_facts(all);
  }

  void ask(const propagator& asked, std::uint32_t time, std::optional<fact> supposed) {
    explanation why{store_, history_, time, supposed, facts_};
    const bool is_explained = asked.explain(why);
    effort_ += 2 * asked.subscriptions.size() + asked.extra_effort / 2;
    if (!is_explained) {
      facts_.clear();
      if (supposed && split(why, *supposed))
        return report(nogood::source::split, nullptr, time + 1, {*supposed});
      for (const subscription& each : asked.subscriptions) why.because_domain({each.id});
    }
    const nogood::source from = is_explained ? nogood::source::explain : nogood::source::fallback;
    supposed ? report(from, &asked, time, {*supposed}) : report(from, &asked, time, {});
  }

  BACKTRACK_INLINE void report(nogood::source from, const propagator* by, std::uint32_t time,
                               std::initializer_list<fact> supposed) const {
    if (probe_ != nullptr) [[unlikely]]
      probe_->on_nogood({from, by, facts_, supposed, {store_, history_, time}, {store_, history_}});
  }

  /// A bound that has passed a few values follows from the loss of each, which may have a simple
  /// reason.
  bool split(explanation& why, const fact& supposed) {
    const domain d = why[supposed.id];
    if (!d.is_small() || d.is_fixed() || count_bits(d.bits) > 16) return false;
    why.because_domain({supposed.id});
    for (word rest = d.bits; rest != 0; rest &= rest - 1)
      facts_.push_back({relation::not_equal, d.id, d.min + lowest_bit(rest)});
    return true;
  }

  const store& store_;
  const history& history_;
  const std::shared_ptr<const network>& net_;
  const row_store& rows_;
  literal_table& literals_;
  const clause_store& clauses_;
  learning_probe* probe_;
  std::vector<fact> facts_;
  std::vector<literal> cache_{0};         ///< reasons, each after its length
  std::vector<std::uint32_t> cached_at_;  ///< by atom, or 0
  std::uint64_t effort_ = 0;
};

}  // namespace backtrack::cp::detail
