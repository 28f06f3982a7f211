// What the unordered containers leave to the library: hashing bytes, and choosing a table's size.
#include "runtime/speculate/models/footprint.h"

#include <unordered_map>

namespace parloom::speculate::models {
namespace {

using Policy = std::__detail::_Prime_rehash_policy;
using Decision = std::pair<bool, std::size_t>;

/// Runs on a copy, since most calls write nothing.
template <class Call> auto consult(Policy &policy, Call call) {
  Policy copy(load(policy._M_max_load_factor));
  copy._M_next_resize = load(policy._M_next_resize);
  const auto result = call(copy);
  if (copy._M_next_resize != policy._M_next_resize)
    store(policy._M_next_resize, copy._M_next_resize);
  return result;
}

} // namespace

MODEL(std::size_t, _ZSt11_Hash_bytesPKvmm, const void *bytes, std::size_t size, std::size_t seed) {
  noteRead(bytes, size);
  return std::_Hash_bytes(bytes, size, seed);
}

MODEL(std::size_t, _ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm, Policy &policy,
      std::size_t least) {
  return consult(policy, [&](const Policy &copy) { return copy._M_next_bkt(least); });
}

MODEL(Decision, _ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm, Policy &policy,
      std::size_t buckets, std::size_t elements, std::size_t added) {
  return consult(policy,
                 [&](const Policy &copy) { return copy._M_need_rehash(buckets, elements, added); });
}

} // namespace parloom::speculate::models
