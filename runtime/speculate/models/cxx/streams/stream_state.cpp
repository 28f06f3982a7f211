#include "runtime/speculate/models/cxx/streams/stream_state.h"

#include "runtime/speculate/models/cxx/streams/classic_locale.h"
#include "runtime/speculate/models/cxx/streams/output.h"

#include <string_view>
#include <typeinfo>

namespace parloom::speculate::models {
namespace {

std::iostream *mirror;

void makeMirror() {
  if (mirror != nullptr)
    return;
  // Never destroyed, since a region may run in a static destructor.
  alignas(std::iostream) static char storage[sizeof(std::iostream)];
  mirror = ::new (storage) std::iostream(nullptr);
  mirror->imbue(std::locale::classic());
  // This fills a table in the facet, which inline code such as endl would otherwise ask for.
  mirror->widen(' ');
}

ModelHooks hooks{.beforeFork = makeMirror};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

void requireClassicFacets(const std::ios &state) {
  requireClassic(state._M_ios_locale);
  if (load(state._M_ctype) != mirror->_M_ctype || load(state._M_num_put) != mirror->_M_num_put ||
      load(state._M_num_get) != mirror->_M_num_get)
    stop("uses a stream with facets of its own");
}

/// By the name of its class, since the library exports no table for one of them.
BufferKind identify(const std::type_info *type) {
  const std::string_view name = type != nullptr ? type->name() : "";
  if (name == "NSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEEE")
    return BufferKind::String;
  if (name == "St13basic_filebufIcSt11char_traitsIcEE" ||
      name == "N9__gnu_cxx13stdio_filebufIcSt11char_traitsIcEEE")
    return BufferKind::File;
  if (name == "N9__gnu_cxx18stdio_sync_filebufIcSt11char_traitsIcEEE")
    return BufferKind::Stdio;
  stop("uses a stream buffer of a class that is not modelled");
}

} // namespace

void setErrorBits(std::ios &state, std::ios::iostate bits) {
  if (load(state._M_streambuf) == nullptr)
    bits |= std::ios::badbit;
  if ((load(state._M_exception) & bits) != 0)
    stop("makes a stream throw an exception");
  store(state._M_streambuf_state, bits);
}

void destroyState(const std::ios_base &state) {
  requireClassic(state._M_ios_locale);
  if (load(state._M_callbacks) != nullptr || load(state._M_word) != state._M_local_word)
    stop("destroys a stream that has callbacks or storage of its own");
}

BufferKind kindOf(const std::streambuf &buffer) {
  return identify(load(*reinterpret_cast<const std::type_info *const *const *>(&buffer))[-1]);
}

Mirror::Mirror(std::ios &original, std::streambuf &relay) : original(original) {
  requireClassicFacets(original);
  if (load(original._M_exception) != std::ios::goodbit)
    stop("uses a stream that may throw exceptions");
  if (load(original._M_streambuf_state) == std::ios::goodbit && load(original._M_tie) != nullptr)
    flushStream(*original._M_tie);
  mirror->_M_streambuf = load(original._M_streambuf) != nullptr ? &relay : nullptr;
  mirror->_M_streambuf_state = original._M_streambuf_state;
  mirror->_M_flags = load(original._M_flags);
  mirror->_M_precision = load(original._M_precision);
  mirror->_M_width = load(original._M_width);
  if (original._M_width > 0)
    mirror->fill(load(original._M_fill_init) ? load(original._M_fill) : ' ');
}

std::iostream &Mirror::stream() { return *mirror; }

void Mirror::finish() {
  if (mirror->_M_width != original._M_width)
    store(original._M_width, mirror->_M_width);
  if (mirror->_M_streambuf_state != original._M_streambuf_state)
    store(original._M_streambuf_state, mirror->_M_streambuf_state);
}

MODEL(void, _ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate, std::ios &state,
      std::ios::iostate bits) {
  setErrorBits(state, bits);
}

MODEL(char, _ZNKSt9basic_iosIcSt11char_traitsIcEE5widenEc, const std::ios &state, char narrow) {
  requireClassicFacets(state);
  return narrow;
}

MODEL(void, _ZNSt8ios_baseD2Ev, const std::ios_base &state) { destroyState(state); }

} // namespace parloom::speculate::models
