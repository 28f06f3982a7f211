// An exception leaves the loop; nothing after that iteration may show.
#include "work.h"
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

static unsigned long checked(int i, int bad) {
  unsigned long h = churn(i, 400000);
  if (i == bad)
    throw std::runtime_error("bad item " + std::to_string(h));
  return h;
}

int main(int argc, char **argv) {
  std::vector<unsigned long> out(std::stoi(argv[1]));
  int bad = std::stoi(argv[2]);
  try {
    for (std::size_t i = 0; i < out.size(); i++)
      out[i] = checked(i, bad);
  } catch (const std::exception &e) {
    std::puts(e.what());
  }
  for (unsigned long h : out)
    std::printf("%lx\n", h);
}
