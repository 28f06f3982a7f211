#include "runtime/speculate/models/cxx/streams/string_buffer.h"

#include "runtime/speculate/models/cxx/allocation.h"
#include "runtime/speculate/models/cxx/library.h"
#include "runtime/speculate/models/cxx/tracked_string.h"

namespace parloom::speculate::models {

LIBRARY(void, _ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE7_M_syncEPcmm,
        std::stringbuf &, char *, std::size_t, std::size_t);

namespace {

/// The three pointers of the get area are followed by those of the put area.
constexpr std::size_t areaSize = 3 * sizeof(char *);

TrackedString &stringOf(std::stringbuf &buffer) {
  return reinterpret_cast<TrackedString &>(buffer._M_string);
}

void mayChange(void *bytes, std::size_t size) {
  noteRead(bytes, size);
  noteWrite(bytes, size);
}

void mayMovePointers(std::stringbuf &buffer) {
  load(buffer._M_mode);
  mayChange(static_cast<void *>(&buffer._M_in_beg), 2 * areaSize);
}

} // namespace

std::streamsize putInString(std::stringbuf &buffer, std::string_view text) {
  const auto size = static_cast<std::streamsize>(text.size());
  if (char *next = load(buffer._M_out_cur); load(buffer._M_out_end) - next >= size) {
    storeBytes(next, text.data(), text.size());
    store(buffer._M_out_cur, next + size);
    return size;
  }
  // The library fills the string, and moves it to a new block.
  requireLibraryAllocator();
  TrackedString &string = stringOf(buffer);
  if (const char *start = load(buffer._M_out_beg); start != nullptr && start != string.data())
    stop("writes to a string stream that does not own its buffer");
  mayMovePointers(buffer);
  mayChange(string.data(), string.capacity());
  mayChange(&string, sizeof string);
  return buffer.sputn(text.begin(), size);
}

void catchUpWithWriting(std::stringbuf &buffer) {
  if ((load(buffer._M_mode) & std::ios::in) != 0 &&
      load(buffer._M_out_cur) > load(buffer._M_in_end))
    store(buffer._M_in_end, buffer._M_out_cur);
}

std::streampos seekInString(std::stringbuf &buffer, std::streamoff distance,
                            std::ios::seekdir origin) {
  mayMovePointers(buffer);
  return buffer.pubseekoff(distance, origin, std::ios::in);
}

MODEL(void, _ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE7_M_syncEPcmm,
      std::stringbuf &buffer, char *base, std::size_t getOffset, std::size_t putOffset) {
  static_cast<void>(stringOf(buffer).size() + stringOf(buffer).capacity());
  if ((load(buffer._M_mode) & (std::ios::in | std::ios::out)) != 0)
    noteWrite(static_cast<void *>(&buffer._M_in_beg), areaSize);
  if ((buffer._M_mode & std::ios::out) != 0)
    noteWrite(static_cast<void *>(&buffer._M_out_beg), areaSize);
  library__ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE7_M_syncEPcmm(
      buffer, base, getOffset, putOffset);
}

MODEL(void,
      _ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE,
      std::stringbuf &buffer, const TrackedString &text) {
  TrackedString &string = stringOf(buffer);
  string.replace(0, string.size(), text.view());
  const bool appends = (load(buffer._M_mode) & (std::ios::ate | std::ios::app)) != 0;
  modelOf_ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE7_M_syncEPcmm(
      buffer, string.data(), 0, appends ? string.size() : 0);
}

/// A string is returned through a hidden first parameter.
MODEL(TrackedString &, _ZNKSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE3strEv,
      TrackedString &result, std::stringbuf &buffer) {
  result.construct(0);
  if (const char *next = load(buffer._M_out_cur))
    result.assign({load(buffer._M_out_beg), std::max<const char *>(next, load(buffer._M_in_end))});
  else
    result.assign(stringOf(buffer).view());
  return result;
}

} // namespace parloom::speculate::models
