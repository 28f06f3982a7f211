#include "feedback/tuning/trials.h"

#include "feedback/formats/stored.h"

#include <algorithm>

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ComponentChoice, component, tunables, atLeast)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tuning, components, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, tuning, seconds, quality, failure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trials, key, all, hasQuality, chosen)

std::vector<const Trial *> Trials::front() const {
  std::vector<const Trial *> sorted;
  for (const Trial &trial : all)
    if (!trial.seconds.empty())
      sorted.push_back(&trial);
  std::ranges::sort(sorted, {}, [](const Trial *trial) {
    return std::pair(trial->seconds.front(), -trial->quality);
  });
  std::vector<const Trial *> best;
  for (const Trial *trial : sorted)
    if (best.empty() || trial->quality > best.back()->quality)
      best.push_back(trial);
  return best;
}

bool Trials::isClearlyFaster(const Trial &challenger, const Trial &holder) {
  return challenger.seconds.size() > 1 && challenger.seconds[1] < 0.97 * holder.seconds.front();
}

void writeTrials(const Trials &trials, const std::filesystem::path &file) {
  replaceFile(file, cborOf(trials));
}

std::optional<Trials> readTrials(const std::filesystem::path &file) {
  try {
    return readCbor<Trials>(file);
  } catch (const std::exception &) {
    return std::nullopt;
  }
}

} // namespace parloom
