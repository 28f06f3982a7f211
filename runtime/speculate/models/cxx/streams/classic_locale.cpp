#include "runtime/speculate/models/cxx/streams/classic_locale.h"

#include "runtime/speculate/models/footprint.h"

namespace parloom::speculate::models {
namespace {

constexpr const char *otherLocale = "uses a C++ locale other than the classic one";

bool usedGlobal = false;

bool globalIsClassic() { return std::locale()._M_impl == std::locale::classic()._M_impl; }

constexpr ActionKind globalKind{
    otherLocale, [](Action &, std::span<Action *const>) { return globalIsClassic(); }, nullptr,
    nullptr};

void endStretch() {
  if (usedGlobal)
    addAction(globalKind, 0);
}

ModelHooks hooks{.endStretch = endStretch};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

void requireClassic(const std::locale &locale) {
  if (load(locale._M_impl) != std::locale::classic()._M_impl)
    stop(otherLocale);
}

void requireClassicGlobal() {
  if (!globalIsClassic())
    stop(otherLocale);
  usedGlobal = usedGlobal || mode == Mode::Body;
}

MODEL(void, _ZNSt6localeC1Ev, std::locale *locale) {
  requireClassicGlobal();
  ::new (written(locale)) std::locale;
}

MODEL(void, _ZNSt6localeD1Ev, const std::locale &locale) { requireClassic(locale); }

} // namespace parloom::speculate::models
