// Text messages between ranks. All of the library's calls to MPI are here, and none of them spins.
#pragma once

#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX 1
#endif
#include <mpi.h>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <list>
#include <optional>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>

#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

/// How long a rank with nothing to do sleeps between looks for messages.
inline constexpr seconds message_poll_interval{2e-4};

/// Sleeps until `done`, for ever longer. MPI's own waiting would keep a core busy.
template <std::predicate Done>
void sleep_until(Done done) {
  for (seconds pause{2e-5}; !done(); pause = std::min(pause * 1.5, seconds{2e-3}))
    std::this_thread::sleep_for(pause);
}

struct message {
  int sender;
  std::string text;
};

/// A private copy of a communicator, so that no message is mistaken for one of the user's.
class channel {
 public:
  explicit channel(MPI_Comm ranks) {
    complete([&](MPI_Request* request) { MPI_Comm_idup(ranks, &ranks_, request); });
    MPI_Comm_set_errhandler(ranks_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(ranks_, &rank_);
    MPI_Comm_size(ranks_, &size_);
  }
  channel(const channel&) = delete;
  channel& operator=(const channel&) = delete;
  ~channel() {
    sleep_until([this] { return forget_sent(); });
    MPI_Comm_free(&ranks_);
  }

  int rank() const { return rank_; }
  int size() const { return size_; }

  /// Never waits. Messages between two ranks arrive in order.
  void send(int receiver, std::string text) {
    outgoing& sent = outbox_.emplace_back(outgoing{std::move(text), MPI_REQUEST_NULL});
    MPI_Isend(sent.text.data(), static_cast<int>(sent.text.size()), MPI_CHAR, receiver, 0, ranks_,
              &sent.request);
  }

  /// The next message, if one has come.
  std::optional<message> poll() {
    forget_sent();
    int arrived = 0;
    MPI_Status status;
    // The first probe may only fetch a message from the network, for the second to find.
    for (int probe = 0; probe < 2 && arrived == 0; ++probe)
      MPI_Iprobe(MPI_ANY_SOURCE, 0, ranks_, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    message next{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
    complete([&](MPI_Request* request) {
      MPI_Irecv(next.text.data(), length, MPI_CHAR, next.sender, 0, ranks_, request);
    });
    return next;
  }

  message receive() {
    std::optional<message> next;
    sleep_until([&] { return (next = poll()).has_value(); });
    return std::move(*next);
  }

  /// For all ranks together: makes `value` that of `root`.
  template <class T>
    requires std::is_scalar_v<T>
  void broadcast_value(T& value, int root = 0) {
    complete([&](MPI_Request* request) {
      MPI_Ibcast(&value, sizeof value, MPI_BYTE, root, ranks_, request);
    });
  }

  /// For all ranks together: the text that `root` gives.
  std::string broadcast(std::string text, int root = 0) {
    int length = static_cast<int>(text.size());
    broadcast_value(length, root);
    text.resize(static_cast<std::size_t>(length));
    complete([&](MPI_Request* request) {
      MPI_Ibcast(text.data(), length, MPI_CHAR, root, ranks_, request);
    });
    return text;
  }

  /// For all ranks together: the least number that any gives.
  int least(int number) {
    complete([&](MPI_Request* request) {
      MPI_Iallreduce(MPI_IN_PLACE, &number, 1, MPI_INT, MPI_MIN, ranks_, request);
    });
    return number;
  }

 private:
  struct outgoing {
    std::string text;
    MPI_Request request;
  };

  static bool is_done(MPI_Request& request) {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  }

  template <std::invocable<MPI_Request*> Start>
  static void complete(Start start) {
    MPI_Request request = MPI_REQUEST_NULL;
    start(&request);
    sleep_until([&] { return is_done(request); });
  }

  /// Returns whether all has been sent.
  bool forget_sent() {
    outbox_.remove_if([](outgoing& sent) { return is_done(sent.request); });
    return outbox_.empty();
  }

  MPI_Comm ranks_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  std::list<outgoing> outbox_;
};

}  // namespace backtrack::detail
