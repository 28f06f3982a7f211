#include "feedback/formats/tuning.h"

#include "feedback/formats/stored.h"

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ComponentSite, name, file, line, obstacle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Binding::Argument, isConstant, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Binding, function, arguments, originalArguments, size, atLeast)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bindings, sites, libraries)

void writeComponentSites(const std::vector<ComponentSite> &sites, const fs::path &folder) {
  addFile(folder, ".sites", cborOf(sites));
}

std::map<std::string, ComponentSite> readComponentSites(const fs::path &folder) {
  std::map<std::string, ComponentSite> sites;
  for (const fs::path &file : filesIn(folder, ".sites"))
    for (const ComponentSite &site : readCbor<std::vector<ComponentSite>>(file))
      sites.emplace(site.name, site);
  return sites;
}

std::string formatBindings(const Bindings &bindings) { return json(bindings).dump(); }

Bindings parseBindings(const std::string &text) {
  return text.empty() ? Bindings() : json::parse(text).get<Bindings>();
}

} // namespace parloom
