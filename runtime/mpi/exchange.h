// Packs and unpacks the messages of one step, which generated code posts and awaits.
#pragma once

#include "runtime/mpi/step_plan.h"

namespace parloom::mpi {

class Exchange {
public:
  Exchange(const StepPlan &plan, char *variables);
  Exchange(const Exchange &) = delete;
  Exchange &operator=(const Exchange &) = delete;
  ~Exchange();

  // Each returns null when nothing more is due. A turn is the number of tasks that have run.
  const parloom_message *nextReceive();
  const parloom_message *nextSend(std::size_t turn);
  /// Unpacks the message that it returned last.
  const parloom_message *nextAwaited(std::size_t turn);

private:
  struct Posting {
    const Message *message;
    bool isReceive;
    std::size_t awaitedAt;
    parloom_message arguments;
    MPI_Request request;
  };

  void copy(const Posting &posting) const;

  char *variables;
  /// The receives, then the sends.
  std::vector<Posting> postings;
  std::size_t receives;
  std::size_t posted = 0;
  /// In the order of their turns.
  std::vector<Posting *> waits;
  std::size_t awaited = 0;
  const Posting *arrived = nullptr;
};

} // namespace parloom::mpi
