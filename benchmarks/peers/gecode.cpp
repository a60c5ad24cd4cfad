// gecode_models queens|golomb N: the same two puzzles for Gecode, on one thread.
#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <string>

#include "models/general.hpp"

namespace {

/// Three `distinct` constraints, and the smallest domain first.
class queens : public Gecode::Space {
 public:
  explicit queens(int n) : columns_{*this, n, 0, n - 1} {
    distinct(*this, columns_);
    distinct(*this, Gecode::IntArgs::create(n, 0, 1), columns_);
    distinct(*this, Gecode::IntArgs::create(n, 0, -1), columns_);
    branch(*this, columns_, Gecode::INT_VAR_SIZE_MIN(), Gecode::INT_VAL_MIN());
  }
  queens(queens& other) : Space{other} { columns_.update(*this, other.columns_); }
  Space* copy() override { return new queens{*this}; }

 private:
  Gecode::IntVarArray columns_;
};

/// Distinct differences with bounds propagation. It knows all that our model knows: the lengths of
/// the shorter rulers, which it applies to every pair of marks, and the mirror symmetry.
class golomb : public Gecode::IntMinimizeSpace {
 public:
  explicit golomb(int n) : marks_{*this, n, 0, 127} {
    rel(*this, marks_[0] == 0);
    Gecode::IntVarArgs differences;
    for (int i = 0; i < n; ++i) {
      for (int j = i + 1; j < n; ++j) {
        const Gecode::IntVar apart = expr(*this, marks_[j] - marks_[i]);
        if (j - i < n - 1)
          rel(*this, apart >= models::golomb::shortest.at(static_cast<std::size_t>(j - i)));
        differences << apart;
      }
    }
    distinct(*this, differences, Gecode::IPL_BND);
    rel(*this, differences[0] < differences[differences.size() - 1]);
    branch(*this, marks_, Gecode::INT_VAR_NONE(), Gecode::INT_VAL_MIN());
  }
  golomb(golomb& other) : IntMinimizeSpace{other} { marks_.update(*this, other.marks_); }
  Space* copy() override { return new golomb{*this}; }
  Gecode::IntVar cost() const override { return marks_[marks_.size() - 1]; }

 private:
  Gecode::IntVarArray marks_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int n = std::stoi(argv[2]);
  int answer = 0;
  if (std::string{argv[1]} == "queens") {
    queens root{n};
    for (Gecode::DFS<queens> search{&root}; std::unique_ptr<queens>{search.next()};) ++answer;
  } else {
    golomb root{n};
    Gecode::BAB<golomb> search{&root};
    while (const std::unique_ptr<golomb> better{search.next()}) answer = better->cost().val();
  }
  std::cout << answer << '\n';
}
