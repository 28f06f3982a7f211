#include "runtime/speculate/shadow.h"

namespace parloom::speculate {

std::uintptr_t blankShadowDistance;
Array<std::uintptr_t> shadowedPages;

void addShadowedPages(Span span) {
  constexpr std::size_t maxPages = (std::size_t{2} << 30) / pageSize;
  if (!programSpace.holds(span.begin) || span.end < span.begin || span.end > programSpace.end)
    stop("crashes");
  for (std::uintptr_t page = span.pagesAround().begin; page < span.end; page += pageSize) {
    if (pageIsShadowed(page))
      continue;
    if (shadowedPages.size() == maxPages)
      stop(outOfMemory);
    pageIsShadowed(page) = 1;
    shadowedPages.push(page);
  }
}

void clearShadow() {
  for (const std::uintptr_t page : shadowedPages) {
    setShadow({page, page + pageSize}, abi::Unseen);
    pageIsShadowed(page) = 0;
  }
  shadowedPages.truncate(0);
}

} // namespace parloom::speculate
