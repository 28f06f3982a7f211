// The links of std::list, which is a ring through a header node.
#include "runtime/speculate/models/footprint.h"

namespace parloom::speculate::models {

struct Link {
  Link *next;
  Link *previous;
};

namespace {

void join(Link *first, Link *second) {
  store(first->next, second);
  store(second->previous, first);
}

/// Gives `header` the nodes that hung on `oldHeader` when its links were `old`.
void takeOver(Link &header, const Link &oldHeader, Link old) {
  if (old.next == &oldHeader) {
    join(&header, &header);
    return;
  }
  join(&header, old.next);
  join(old.previous, &header);
}

} // namespace

MODEL(void, _ZNSt8__detail15_List_node_base7_M_hookEPS0_, Link *node, Link *before) {
  join(load(before->previous), node);
  join(node, before);
}

MODEL(void, _ZNSt8__detail15_List_node_base9_M_unhookEv, Link *node) {
  join(load(node->previous), load(node->next));
}

MODEL(void, _ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_, Link *before, Link *first,
      Link *end) {
  if (before == end)
    return;
  if (before == first || first == end)
    stop("splices a list into itself");
  Link *last = load(end->previous);
  join(load(first->previous), end);
  join(load(before->previous), first);
  join(last, before);
}

MODEL(void, _ZNSt8__detail15_List_node_base10_M_reverseEv, Link *header) {
  Link *node = header;
  do {
    const Link old = load(*node);
    store(*node, Link{old.previous, old.next});
    node = old.next;
  } while (node != header);
}

MODEL(void, _ZNSt8__detail15_List_node_base4swapERS0_S1_, Link &left, Link &right) {
  const Link oldLeft = load(left);
  takeOver(left, right, load(right));
  takeOver(right, left, oldLeft);
}

} // namespace parloom::speculate::models
