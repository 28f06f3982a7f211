#include "runtime/mpi/exchange.h"

#include "runtime/mpi/footprints.h"
#include "runtime/mpi/mirror.h"
#include "runtime/mpi/transport.h"

#include <climits>
#include <utility>

namespace parloom::mpi {

Exchange::Exchange(const StepPlan &plan, char *variables)
    : variables(variables), receives(plan.receives.size()) {
  postings.reserve(receives + plan.sends.size());
  for (const Message &message : plan.receives)
    postings.push_back({&message, true, message.turn, {}, {}});
  for (const Message &message : plan.sends)
    postings.push_back({&message, false, message.isDirect ? 0 : plan.tasks.size(), {}, {}});

  static auto &buffer = *new std::vector<char>;
  std::size_t size = 0;
  for (const Posting &posting : postings)
    size += posting.message->isDirect ? 0 : posting.message->bytes;
  buffer.resize(std::max(size, buffer.size()));

  char *room = buffer.data();
  waits.reserve(postings.size());
  for (Posting &posting : postings) {
    const Message &message = *posting.message;
    parloom_message &arguments = posting.arguments;
    arguments = {MPI_BOTTOM, 1, MPI_BYTE, message.rank, &posting.request};
    if (message.isDirect) {
      arguments.type = typeOfPieces(message.pieces);
    } else {
      arguments.data = std::exchange(room, room + message.bytes);
      arguments.count = static_cast<int>(message.bytes);
      if (message.bytes > INT_MAX)
        failJob("a loop passes more than 2 GB from one rank to the next; use more ranks");
    }
    waits.push_back(&posting);
  }
  std::ranges::sort(waits, {},
                    [](const Posting *posting) { return std::pair(posting->awaitedAt, posting); });
}

Exchange::~Exchange() {
  for (Posting &posting : postings)
    if (posting.arguments.type != MPI_BYTE)
      MPI_Type_free(&posting.arguments.type);
}

void Exchange::copy(const Posting &posting) const {
  if (posting.message->isDirect)
    return;
  char *packed = static_cast<char *>(posting.arguments.data);
  for (const Span piece : posting.message->pieces) {
    char *place = piece.begin < endOfScalars ? variables + piece.begin : localAddress(piece.begin);
    std::memcpy(posting.isReceive ? place : packed, posting.isReceive ? packed : place,
                piece.size());
    packed += piece.size();
  }
}

const parloom_message *Exchange::nextReceive() {
  return posted < receives ? &postings[posted++].arguments : nullptr;
}

const parloom_message *Exchange::nextSend(std::size_t turn) {
  if (posted == postings.size() || postings[posted].message->turn > turn)
    return nullptr;
  const Posting &posting = postings[posted++];
  copy(posting);
  ++job().sent.messages;
  job().sent.bytes += posting.message->bytes;
  return &posting.arguments;
}

const parloom_message *Exchange::nextAwaited(std::size_t turn) {
  if (const Posting *last = std::exchange(arrived, nullptr); last != nullptr && last->isReceive)
    copy(*last);
  if (awaited < waits.size() && waits[awaited]->awaitedAt <= turn) {
    arrived = waits[awaited++];
    return &arrived->arguments;
  }
  // MPI moves long messages on only while it is being called.
  if (posted > receives && awaited < waits.size()) {
    int isDone = 0;
    MPI_Request_get_status(postings[posted - 1].request, &isDone, MPI_STATUS_IGNORE);
  }
  return nullptr;
}

} // namespace parloom::mpi
