// File streams that a stretch opens and closes. Like the library, it builds them on fopen.
#include "runtime/speculate/models/cxx/allocation.h"
#include "runtime/speculate/models/cxx/library.h"
#include "runtime/speculate/models/cxx/streams/classic_locale.h"
#include "runtime/speculate/models/cxx/streams/input_buffer.h"
#include "runtime/speculate/models/cxx/streams/late_output.h"
#include "runtime/speculate/models/cxx/tracked_string.h"
#include "runtime/speculate/models/file_opening.h"

namespace parloom::speculate::models {
namespace {

using std::ios;

const char *stdioModeFor(ios::openmode use) {
  use &= ~ios::binary;
  if ((use & ~ios::ate) == ios::in)
    return "r";
  if ((use & ~ios::trunc) == ios::out)
    return "w";
  if ((use & ~ios::out) == ios::app)
    return "a";
  stop("opens a file in a way that is not modelled");
}

bool closeFile(std::filebuf &file) {
  std::FILE *stream = load(file._M_file._M_cfile);
  if (stream == nullptr)
    return false;
  if (isOnItsOwn())
    return file.close() != nullptr;
  if (!load(file._M_file._M_cfile_created) || load(file._M_pback_init))
    stop("closes a file that it did not open");
  const bool flushed = load(file._M_mode) & ios::in || detachTwin(file);
  const bool closed = closeStream(stream) == 0;
  store(file._M_file._M_cfile, nullptr);
  store(file._M_mode, ios::openmode{});
  if (load(file._M_buf_allocated)) {
    freeAsLibrary(load(file._M_buf));
    store(file._M_buf, nullptr);
    store(file._M_buf_allocated, false);
  }
  setBuffered(file, 0);
  return flushed && closed;
}

bool openFile(std::filebuf &file, const char *path, ios::openmode use) {
  if (load(file._M_file._M_cfile) != nullptr)
    return false;
  requireNoConversion(file);
  if (load(file._M_buf) != nullptr || load(file._M_buf_size) != BUFSIZ)
    stop("opens a file stream with a buffer of its own");
  std::FILE *stream = openStream(path, stdioModeFor(use));
  if (stream == nullptr)
    return false;
  store(file._M_file._M_cfile, stream);
  store(file._M_file._M_cfile_created, true);
  store(file._M_mode, use);
  if ((use & ios::in) == 0) {
    attachTwin(file);
    return true;
  }
  store(file._M_buf, allocateAsLibrary(BUFSIZ));
  store(file._M_buf_allocated, true);
  setBuffered(file, 0);
  if ((use & ios::ate) == 0 || InputBuffer(file).seek(0, ios::end) != -1)
    return true;
  closeFile(file);
  return false;
}

void destroyFile(std::filebuf &file) {
  requireClassic(file._M_buf_locale);
  closeFile(file);
}

template <class Stream> void fail(Stream &stream) {
  ios &state = stateOf(stream);
  setErrorBits(state, load(state._M_streambuf_state) | ios::failbit);
}

template <class Stream> void open(Stream &stream, const char *path, ios::openmode use) {
  if (openFile(stream._M_filebuf, path, use))
    setErrorBits(stateOf(stream), ios::goodbit);
  else
    fail(stream);
}

} // namespace

MODEL(std::filebuf *, _ZNSt13basic_filebufIcSt11char_traitsIcEE4openEPKcSt13_Ios_Openmode,
      std::filebuf &file, const char *path, ios::openmode use) {
  return openFile(file, path, use) ? &file : nullptr;
}

MODEL(std::filebuf *, _ZNSt13basic_filebufIcSt11char_traitsIcEE5closeEv, std::filebuf &file) {
  return closeFile(file) ? &file : nullptr;
}

MODEL(void, _ZNSt13basic_filebufIcSt11char_traitsIcEED2Ev, std::filebuf &file) {
  destroyFile(file);
}

MODEL(bool, _ZNKSt12__basic_fileIcE7is_openEv, const std::__basic_file<char> &file) {
  return load(file._M_cfile) != nullptr;
}

/// `implied` is what the class adds to every mode. The second destructor leaves the virtual base to
/// its caller.
#define FILE_STREAM(Stream, prefix, implied)                                                       \
  LIBRARY(void, prefix##C1Ev, std::Stream *);                                                      \
  MODEL(void, prefix##C1Ev, std::Stream &stream) {                                                 \
    requireClassicGlobal();                                                                        \
    library_##prefix##C1Ev(written(&stream));                                                      \
  }                                                                                                \
  MODEL(void, prefix##C1EPKcSt13_Ios_Openmode, std::Stream &stream, const char *path,              \
        ios::openmode use) {                                                                       \
    modelOf##prefix##C1Ev(stream);                                                                 \
    open(stream, path, use | (implied));                                                           \
  }                                                                                                \
  MODEL(void, prefix##C1ERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_Openmode,                 \
        std::Stream &stream, const TrackedString &path, ios::openmode use) {                       \
    modelOf##prefix##C1EPKcSt13_Ios_Openmode(stream, path.data(), use);                            \
  }                                                                                                \
  MODEL(void, prefix##4openEPKcSt13_Ios_Openmode, std::Stream &stream, const char *path,           \
        ios::openmode use) {                                                                       \
    open(stream, path, use | (implied));                                                           \
  }                                                                                                \
  MODEL(void, prefix##4openERKNSt7__cxx1112basic_stringIcS1_SaIcEEESt13_Ios_Openmode,              \
        std::Stream &stream, const TrackedString &path, ios::openmode use) {                       \
    open(stream, path.data(), use | (implied));                                                    \
  }                                                                                                \
  MODEL(void, prefix##5closeEv, std::Stream &stream) {                                             \
    if (!closeFile(stream._M_filebuf))                                                             \
      fail(stream);                                                                                \
  }                                                                                                \
  MODEL(void, prefix##D1Ev, std::Stream &stream) {                                                 \
    destroyFile(stream._M_filebuf);                                                                \
    destroyState(stateOf(stream));                                                                 \
  }                                                                                                \
  MODEL(void, prefix##D2Ev, std::Stream &stream) { destroyFile(stream._M_filebuf); }

FILE_STREAM(ifstream, _ZNSt14basic_ifstreamIcSt11char_traitsIcEE, ios::in)
FILE_STREAM(ofstream, _ZNSt14basic_ofstreamIcSt11char_traitsIcEE, ios::out)
FILE_STREAM(fstream, _ZNSt13basic_fstreamIcSt11char_traitsIcEE, ios::openmode{})

} // namespace parloom::speculate::models
