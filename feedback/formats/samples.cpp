// Reads the files that runtime/profile/tracer.cpp writes.
#include "feedback/formats/samples.h"

#include "feedback/formats/files.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/line.h"

namespace fs = std::filesystem;

namespace parloom {
namespace {

class SampleReader {
public:
  void read(const fs::path &file) {
    constexpr std::size_t headerSize = 16;
    const std::string contents = readFile(file);
    std::istringstream lines(contents.substr(std::min(headerSize, contents.size())));
    merged = nullptr;
    try {
      for (std::string text; std::getline(lines, text);)
        add(Line(text));
    } catch (const FormatError &error) {
      throw FormatError(file.string() + ": " + error.what());
    }
  }

  std::map<std::string, Sample> finish() {
    std::map<std::string, Sample> samples;
    for (auto &[name, region] : regions)
      samples[name] = std::move(region.sample);
    return samples;
  }

private:
  struct Merged {
    Sample sample;
    std::map<std::pair<unsigned, std::uint64_t>, unsigned> nodes;
    std::map<std::tuple<std::uint64_t, unsigned, unsigned>, std::size_t> edges;
  };

  void add(Line line) {
    if (line.kind() == "region") {
      const auto [first, iterations] = line.numbers<2>();
      isFirst = first != 0;
      merged = &regions[line.name()];
      merged->sample.windows.push_back({iterations, "", 0});
      nodes = {0};
    } else if (merged == nullptr) {
      throw FormatError("this is not a dependence sample");
    } else if (line.kind() == "node") {
      addNode(line.numbers<3>());
    } else if (line.kind() == "edge") {
      addEdge(line);
    } else if (line.kind() == "ways") {
      const auto [block, first, second] = line.numbers<3>();
      std::array<bool, 2> &took = merged->sample.ways[block];
      took = {took[0] || first != 0, took[1] || second != 0};
    } else if (line.kind() == "stop") {
      merged->sample.windows.back().stopNode = nodeOf(line.numbers<1>().front());
      merged->sample.windows.back().stopReason = line.name();
    } else {
      throw FormatError("unexpected '" + line.kind() + "'");
    }
  }

  [[nodiscard]] unsigned nodeOf(std::uint64_t number) const {
    if (number >= nodes.size())
      throw FormatError("a node is missing");
    return nodes[number];
  }

  void addNode(const std::array<std::uint64_t, 3> &numbers) {
    const auto [parent, site, work] = numbers;
    std::vector<Sample::Node> &all = merged->sample.nodes;
    const auto [known, isNew] = merged->nodes.try_emplace({nodeOf(parent), site}, all.size());
    if (isNew)
      all.push_back({nodeOf(parent), site, 0});
    all[known->second].work += work;
    nodes.push_back(known->second);
  }

  void addEdge(Line &line) {
    const auto [kind, from, to, count, changes, lastChange, isUnpredictable] = line.numbers<7>();
    std::vector<Sample::Edge> &all = merged->sample.edges;
    const auto [known, isNew] =
        merged->edges.try_emplace({kind, nodeOf(from), nodeOf(to)}, all.size());
    Sample::Edge &edge = isNew ? all.emplace_back() : all[known->second];
    edge.kind = static_cast<trace::EdgeKind>(kind);
    edge.from = nodeOf(from);
    edge.to = nodeOf(to);
    edge.count += count;
    edge.changes += changes;
    edge.onlyAtStart &= lastChange <= (isFirst ? 1 : 0);
    edge.isUnpredictable |= isUnpredictable != 0;
    if (std::string name = line.name(); !name.empty())
      edge.hiddenName = std::move(name);
  }

  std::map<std::string, Merged> regions;

  // The file being read.
  Merged *merged = nullptr;
  bool isFirst = false;
  /// The merged number of each of its nodes.
  std::vector<unsigned> nodes;
};

} // namespace

std::uint64_t Sample::iterations() const {
  std::uint64_t sum = 0;
  for (const Window &window : windows)
    sum += window.iterations;
  return sum;
}

std::map<std::string, Sample> readSamples(const fs::path &folder) {
  SampleReader reader;
  for (const fs::path &file : filesIn(folder, layout::sampleExtension))
    reader.read(file);
  return reader.finish();
}

std::string regionOfSample(const fs::path &file) {
  SampleReader reader;
  reader.read(file);
  const std::map<std::string, Sample> samples = reader.finish();
  return samples.empty() ? "" : samples.begin()->first;
}

} // namespace parloom
