#include "feedback/components/index.h"

#include "feedback/system/error.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace parloom::components {
namespace {

constexpr int patienceMs = 10'000;

std::filesystem::path databaseFile() { return userFolder() / "components-1.db"; }

} // namespace

Index::Index() : database(nullptr, sqlite3_close) {
  std::filesystem::create_directories(userFolder());
  sqlite3 *opened = nullptr;
  sqlite3_open(databaseFile().c_str(), &opened);
  database.reset(opened);
  sqlite3_busy_timeout(opened, patienceMs);
  execute("create table if not exists uses (component text primary key, count integer)");
  execute("create table if not exists indexed (contents text)");
  execute("create virtual table if not exists components using fts5(name, task, library, summary, "
          "interface, tokenize = 'porter')");
}

std::vector<std::string> Index::execute(const std::string &text,
                                        const std::vector<std::string> &values) {
  sqlite3_stmt *prepared = nullptr;
  int status = sqlite3_prepare_v2(database.get(), text.c_str(), -1, &prepared, nullptr);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> statement(prepared,
                                                                         sqlite3_finalize);
  for (std::size_t at = 0; at < values.size() && status == SQLITE_OK; ++at)
    status = sqlite3_bind_text(prepared, static_cast<int>(at) + 1, values[at].c_str(), -1,
                               SQLITE_STATIC);
  std::vector<std::string> column;
  while (status == SQLITE_OK || status == SQLITE_ROW) {
    status = sqlite3_step(prepared);
    if (status == SQLITE_ROW)
      column.emplace_back(reinterpret_cast<const char *>(sqlite3_column_text(prepared, 0)));
  }
  if (status != SQLITE_DONE)
    throw Error(fmt::format("{}: {}; deleting it loses only the use counts",
                            databaseFile().string(), sqlite3_errmsg(database.get())));
  return column;
}

void Index::fill(const Catalogue &catalogue) {
  std::vector<std::vector<std::string>> rows;
  std::string contents;
  for (const auto &[name, component] : catalogue.components) {
    std::vector<std::string> interface{component.attributes.whole.text(), component.package};
    interface.insert(interface.end(), component.needs.begin(), component.needs.end());
    for (const Parameter &parameter : component.parameters)
      interface.insert(interface.end(), {parameter.name, parameter.constraints.whole.text()});
    rows.push_back({name, fmt::format("{} {}", component.task->name, component.task->summary),
                    component.library, component.summary,
                    fmt::format("{}", fmt::join(interface, " "))});
    contents += fmt::format("{}\n", fmt::join(rows.back(), "\t"));
  }
  if (execute("select contents from indexed") == std::vector{contents})
    return;
  execute("delete from indexed");
  execute("delete from components");
  execute("insert into indexed values (?)", {contents});
  for (const std::vector<std::string> &row : rows)
    execute("insert into components values (?, ?, ?, ?, ?)", row);
}

std::vector<std::string> Index::search(const Catalogue &catalogue,
                                       const std::vector<std::string> &words) {
  // Quoted, a word is never taken for an operator.
  std::string query;
  for (const std::string &word : words) {
    query += '"';
    for (const char letter : word)
      query += letter == '"' ? ' ' : letter;
    query += "\"* ";
  }
  // Another project may use other libraries meanwhile.
  execute("begin immediate");
  fill(catalogue);
  std::vector<std::string> names =
      words.empty()
          ? execute("select name from components order by task, name")
          : execute("select name from components where components match ? order by rank", {query});
  execute("commit");
  return names;
}

void Index::countUse(const std::string &component) {
  execute("insert into uses values (?, 1) on conflict (component) do update set count = count + 1",
          {component});
}

std::int64_t Index::usesOf(const std::string &component) {
  const std::vector<std::string> counts =
      execute("select count from uses where component = ?", {component});
  return counts.empty() ? 0 : std::stoll(counts.front());
}

} // namespace parloom::components
