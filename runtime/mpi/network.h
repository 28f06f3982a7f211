// The speed of messages, for the cost model.
#pragma once

namespace parloom::mpi {

struct Network {
  double latencyNs = 0;
  double nsPerByte = 0;
};

/// All ranks must call it.
Network measureNetwork();

} // namespace parloom::mpi
