#include "runtime/mpi/transport.h"

#include "runtime/mpi/mirror.h"

namespace parloom::mpi {

MPI_Datatype typeOfPieces(const std::vector<Span> &pieces) {
  constexpr Address longestBlock = 1 << 30;
  std::vector<int> lengths;
  std::vector<MPI_Aint> places;
  for (const Span piece : pieces)
    for (Address begin = piece.begin; begin < piece.end; begin += longestBlock) {
      lengths.push_back(static_cast<int>(std::min(longestBlock, piece.end - begin)));
      MPI_Get_address(localAddress(begin), &places.emplace_back());
    }
  MPI_Datatype type;
  MPI_Type_create_hindexed(static_cast<int>(lengths.size()), lengths.data(), places.data(),
                           MPI_BYTE, &type);
  MPI_Type_commit(&type);
  return type;
}

std::size_t bringHome(const std::vector<Span> &spans, Copies copies) {
  Directory &directory = job().directory;
  std::map<int, std::vector<Span>> piecesByOwner;
  std::vector<std::pair<Span, Holders>> changes;
  std::size_t lacking = 0;
  for (const Span span : spans) {
    directory.forEach(span, [&](Span part, const Holders &holders) {
      if (holders.include(0))
        return;
      lacking += part.size();
      if (parloom_mpi_rank == 0 || parloom_mpi_rank == holders.owner)
        piecesByOwner[holders.owner].push_back(part);
      if (copies == Copies::Keep)
        changes.emplace_back(part, holders.with(0));
    });
    if (copies == Copies::Drop)
      changes.emplace_back(span, Holders());
  }
  for (const auto &[span, holders] : changes)
    directory.assign(span, holders);

  std::vector<MPI_Request> requests;
  for (const auto &[owner, pieces] : piecesByOwner) {
    MPI_Datatype type = typeOfPieces(pieces);
    if (parloom_mpi_rank == 0)
      MPI_Irecv(MPI_BOTTOM, 1, type, owner, 0, parloom_mpi_world, &requests.emplace_back());
    else
      MPI_Isend(MPI_BOTTOM, 1, type, 0, 0, parloom_mpi_world, &requests.emplace_back());
    MPI_Type_free(&type);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  return lacking;
}

} // namespace parloom::mpi
