// What Polly 19 takes on trust, checked on its model of the nest.
#pragma once

namespace polly {
class Scop;
}

namespace parloom {

/// Whether each access is affine, in an array whose shape Polly handles correctly.
bool hasExactAccesses(polly::Scop &scop);

/// Makes the run-time check test that no written array overlaps another. False if it cannot.
bool addOverlapChecks(polly::Scop &scop);

/// Makes the run-time check test that the generated loop bounds, in 64 bits, cannot overflow.
void addParameterChecks(polly::Scop &scop);

/// Whether each statement that Polly could take for a matrix product runs over a full box, and
/// writes only its own element.
bool mayPackProducts(polly::Scop &scop);

} // namespace parloom
