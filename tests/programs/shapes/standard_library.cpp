// A <random> head, a map walk, a local static, shared_ptr counts, an exception caught in the body,
// and containers at the tail.
#include "work.h"
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <unordered_map>
#include <vector>

using Table = std::vector<unsigned long>;

static unsigned long score(std::shared_ptr<const Table> table, unsigned long seed) {
  static const std::string salt(40, 's');
  return work((*table)[seed % table->size()] + seed + salt.size());
}

static unsigned long checked(unsigned long h) {
  if (h % 4 == 0)
    throw std::domain_error("a multiple of four");
  return h;
}

int main(int argc, char **argv) {
  const bool throws = asked(argv, "throws");
  const auto table = std::make_shared<const Table>(Table{3, 1, 4, 1, 5});
  std::map<int, std::string> names;
  for (int i = 0; i < TRIPS; i++)
    names[i * 7 % 1009] = "name " + std::to_string(i);
  std::mt19937 engine(argc);
  std::uniform_int_distribution<int> die(1, 600);
  std::unordered_map<int, int> counts;
  std::list<std::string> odd;
  for (const auto &[key, name] : names) {
    unsigned long h = score(table, key + die(engine));
    try {
      if (throws)
        h = checked(h);
    } catch (const std::domain_error &error) {
      h = strlen(error.what());
    }
    counts[h % 50]++;
    if (h % 2)
      odd.push_back(name);
    std::cout << std::setw(12) << name << ' ' << h / 7e3 << '\n';
  }
  for (const auto &[remainder, count] : counts)
    std::cout << remainder << ' ' << count << '\n';
  std::cout << odd.size() << ' ' << odd.back() << ' ' << table.use_count() << ' ' << engine()
            << '\n';
}
