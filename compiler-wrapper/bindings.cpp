#include "compiler-wrapper/bindings.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/installation.h"

#include <cstdio>
#include <cstdlib>

namespace parloom::wrapper {

void bindComponents(Settings &settings) {
  unsetenv(environment::bindings);
  if (settings.tuning.components.empty())
    return;
  // As variables, the paths need no quoting.
  exportSettings(settings);
  setenv(environment::command, (installation::commands() / "parloom").c_str(), 1);
  FILE *output =
      popen(R"("$PARLOOM_COMMAND" components bind "$PARLOOM_PLAN" "$PARLOOM_ROOT")", "re");
  std::string text;
  for (int letter = 0; output != nullptr && (letter = std::getc(output)) != EOF;)
    text += static_cast<char>(letter);
  if (output == nullptr || pclose(output) != 0)
    throw std::runtime_error("cannot bind the components of " + settings.plan.string());
  setenv(environment::bindings, text.c_str(), 1);
  settings.componentLibraries = parseBindings(text).libraries;
}

} // namespace parloom::wrapper
