#include "feedback/components/commands.h"

#include "feedback/components/binding.h"
#include "feedback/components/browsing.h"
#include "feedback/components/curation.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace parloom::components {

CLI::App *addCommands(CLI::App &parloom) {
  struct Arguments {
    std::vector<std::string> words;
    std::string name;
    std::string library;
  };
  const auto given = std::make_shared<Arguments>();
  CLI::App *group =
      parloom.add_subcommand("components", "Find, use, add and retire algorithm components");
  group->require_subcommand(1);
  const auto add = [&](const char *name, const char *description, const char *argument,
                       std::function<std::string(const Setting &)> action) {
    CLI::App *command = group->add_subcommand(name, description);
    if (argument != nullptr)
      command->add_option(argument, given->name)->required();
    return command->callback([action = std::move(action)] {
      std::cout << action(Setting(std::filesystem::current_path()));
    });
  };
  const auto withLibrary = [&](CLI::App *command) {
    command
        ->add_option("--library", given->library, "Into this folder, not your private staging area")
        ->type_name("DIR");
  };

  add("search", "List the components with all these words", nullptr, [=](const Setting &setting) {
    return search(setting, given->words);
  })->add_option("WORD", given->words);
  add("show", "Describe a component or a task", "NAME",
      [=](const Setting &setting) { return show(setting, given->name); });
  add("compatible", "List what can replace a component, and why the others cannot", "NAME",
      [=](const Setting &setting) { return listCompatible(setting, given->name); });
  add("platform", "Show what this machine offers", nullptr, showPlatform);
  add("use", "Write a component's header and source into this folder", "NAME",
      [=](const Setting &setting) { return use(setting, given->name); });
  withLibrary(add(
      "define", "Check a task with its atoms, and add it to a library", "FOLDER",
      [=](const Setting &setting) { return defineTask(setting, given->name, given->library); }));
  withLibrary(add(
      "add", "Check and test a component, and add it to a library", "FOLDER",
      [=](const Setting &setting) { return addComponent(setting, given->name, given->library); }));
  add("test", "Run the conformance tests of these components, or of all", nullptr,
      [=](const Setting &setting) { return test(setting, given->words); })
      ->add_option("NAME", given->words);
  add("unused", "List the components that you have never used", nullptr, listUnused);
  add("retire", "Move an unused component out of its library", "NAME",
      [=](const Setting &setting) { return retire(setting, given->name); });

  // For the compiler wrappers.
  CLI::App *binding = group->add_subcommand("bind")->group("");
  binding->add_option("PLAN", given->name)->required();
  binding->add_option("ROOT", given->library)->required();
  binding->callback([=] { std::cout << resolveBindings(given->name, given->library); });
  return group;
}

} // namespace parloom::components
