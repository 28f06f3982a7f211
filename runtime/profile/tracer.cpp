#include "runtime/profile/tracer.h"

#include "runtime/common/clock.h"
#include "runtime/profile/history.h"
#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/helper_heap.h"
#include "runtime/speculate/observer.h"
#include "runtime/speculate/sandbox.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <unistd.h>

/// Traced code keeps the sites of its open calls here. The last place is for all deeper ones.
extern "C" {
__attribute__((visibility("default"))) std::uint64_t __parloom_path[parloom::trace::pathDepth + 1];
__attribute__((visibility("default"))) std::uint64_t __parloom_depth;
}

namespace parloom::trace {

using namespace speculate;

namespace {

struct NodeFacts {
  Node parent;
  std::uint64_t site;
  /// For a block, its runs. For a call or a copy, the bytes that it touched in bulk.
  std::uint64_t work;
};

Window window;
History history;
Table<NodeFacts> nodes;
Table<Block *> knownBlocks;
Array<Block *> blocksOfIteration;
/// Whether the block that was last traced in full is a hot one.
bool isHot;

Node childOf(Node parent, std::uint64_t site) {
  const std::uint64_t key = (site * 0xff51afd7ed558ccd + parent) | std::uint64_t{1} << 63;
  NodeFacts &facts = nodes[key];
  facts.parent = parent;
  facts.site = site;
  return (addressOf(&facts) - addressOf(nodes.begin())) / sizeof *nodes.begin() + 1;
}

NodeFacts &factsOf(Node node) { return nodes.begin()[node - 1].value; }

Node nodeOf(std::uint64_t site, std::uint64_t depth) {
  static Node openCalls[pathDepth];
  Node parent = 0;
  for (unsigned level = 0; level < std::min<std::uint64_t>(depth, pathDepth); ++level) {
    Node &call = openCalls[level];
    if (call == 0 || factsOf(call).site != __parloom_path[level] || factsOf(call).parent != parent)
      call = childOf(parent, __parloom_path[level]);
    parent = call;
  }
  return childOf(parent, depth > pathDepth ? site | siteIsDeep : site);
}

Node latestCall() {
  if (__parloom_depth == 0)
    return 0;
  const std::uint64_t depth = __parloom_depth - 1;
  return nodeOf(__parloom_path[std::min<std::uint64_t>(depth, pathDepth)], depth);
}

__attribute__((format(printf, 1, 2))) void print(const char *format, ...) {
  SampleFile &file = *window.sample;
  const std::size_t room = SampleFile::capacity - sizeof file - file.length;
  va_list arguments;
  va_start(arguments, format);
  const std::size_t length = std::vsnprintf(file.text() + file.length, room, format, arguments);
  va_end(arguments);
  if (length < room)
    file.length += length;
}

[[noreturn]] void finish(const char *reason, const char *name) {
  static bool finishing;
  if (finishing)
    _exit(0);
  finishing = true;
  const Node stoppedAt = reason ? latestCall() : 0;
  print("region\t%d\t%" PRIu64 "\t%s\n", window.isFirst, window.sample->iterations,
        window.region->name);
  for (const auto &[key, node] : nodes)
    print("node\t%u\t%" PRIu64 "\t%" PRIu64 "\t\n", node.parent, node.site, node.work);
  for (const auto &[site, block] : knownBlocks)
    print("ways\t%" PRIu64 "\t%d\t%d\t\n", site, block->took[0], block->took[1]);
  for (const auto &[key, edge] : history.edges())
    print("edge\t%d\t%u\t%u\t%u\t%u\t%u\t%d\t%s\n", static_cast<int>(edge.kind), edge.from, edge.to,
          edge.count, edge.changes, edge.lastChange, edge.isUnpredictable,
          edge.hiddenName ? edge.hiddenName : "");
  if (reason)
    print("stop\t%u\t%s%s%s\n", stoppedAt, reason, name ? " " : "", name ? name : "");
  _exit(0);
}

void finishIfLate() {
  const std::int64_t now = nowNs();
  const bool hasEnough = window.region->checkpoints == 1 && window.sample->iterations >= 2;
  if (now > (hasEnough ? window.enoughNs : window.deadlineNs))
    finish(nullptr, nullptr);
}

void touch(Span span, bool writes, Node node) {
  if (span.size() == 0)
    return;
  useShadow(span);
  // Of a large span, the start and the bytes that are new to this iteration tell enough.
  constexpr std::size_t alwaysTraced = 64;
  const Span start{span.begin, std::min(span.end, span.begin + alwaysTraced)};
  writes ? history.write(start, node) : history.read(start, node);
  for (std::uint8_t &state : std::span(shadowOf(start.begin), start.size()))
    state |= writes ? abi::Written : abi::Read;
  if (start.end == span.end)
    return;
  factsOf(node).work += span.size();
  forEachRun({start.end, span.end}, [=](Span run, abi::Shadow state) {
    if (writes ? state == abi::Written : state != abi::Unseen)
      return;
    writes ? history.write(run, node) : history.read(run, node);
    setShadow(run, writes ? abi::Written : abi::Read);
  });
}

/// A block is born written, since nothing in it can come from an earlier iteration. That keeps
/// the hot accesses to an iteration's own blocks, which are most, on the fast path.
void noteAllocation(Span block) {
  constexpr std::size_t largestMarked = std::size_t{64} << 20;
  history.forget(block);
  if (block.size() != 0 && block.size() <= largestMarked) {
    useShadow(block);
    setShadow(block, abi::Written);
  }
}

/// Counts as a copy that would take as long.
void noteUntracedTime(std::int64_t ns) {
  constexpr std::int64_t bytesPerNs = 16;
  if (const Node call = latestCall())
    factsOf(call).work += ns * bytesPerNs;
}

constexpr Observer tracingObserver{
    [](Span span, bool writes) { touch(span, writes, latestCall()); },
    [](const void *key, const char *name, bool isPredictable) {
      history.advanceHiddenState(key, name, isPredictable, latestCall());
    },
    noteAllocation, noteUntracedTime, finish};

void beginIteration() {
  history.beginIteration();
  clearShadow();
  for (Block *block : blocksOfIteration)
    block->countdown = block->tracedRuns = 0;
  blocksOfIteration.truncate(0);
  __parloom_depth = 0;
}

} // namespace

void runTracer(void *argument) {
  window = *static_cast<Window *>(argument);
  observer = &tracingObserver;
  mode = Mode::Trace;
  enterSandbox({addressOf(window.sample), addressOf(window.sample) + SampleFile::capacity});
  installHelperHeap(firstLane);
  std::uint64_t &iterations = window.sample->iterations;
  for (std::int32_t checkpoint = 0;
       checkpoint < window.region->checkpoints && iterations < History::mostIterations;) {
    beginIteration();
    checkpoint = window.region->step(window.frame, checkpoint);
    ++iterations;
    finishIfLate();
  }
  finish(nullptr, nullptr);
}

PARLOOM_COLD_ENTRY void __parloom_trace_block(Block *block, std::uint64_t depth) {
  if (block->tracedRuns == 0) {
    blocksOfIteration.push(block);
    knownBlocks[block->site] = block;
  }
  isHot = block->tracedRuns == fullyTracedRuns;
  factsOf(nodeOf(block->site, depth)).work += isHot ? tracingPeriod : 1;
  block->tracedRuns += !isHot;
  block->countdown = block->tracedRuns == fullyTracedRuns ? tracingPeriod : 1;
  static unsigned calls;
  if (++calls % 1024 == 0)
    finishIfLate();
}

PARLOOM_COLD_ENTRY void __parloom_trace_access(void *address, std::uint64_t size,
                                               std::uint64_t writes, std::uint64_t site,
                                               std::uint64_t depth) {
  // Hot code would spread the history over all of a new block, and its cold start shows as much.
  if (isHot && stretchHeap.holds(addressOf(address)) &&
      *shadowOf(addressOf(address)) == abi::Written && !history.remembers(addressOf(address)))
    return;
  touch({addressOf(address), addressOf(address) + size}, writes != 0, nodeOf(site, depth));
}

} // namespace parloom::trace
