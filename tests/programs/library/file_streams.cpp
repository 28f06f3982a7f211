// Each iteration reads an ifstream and writes an ofstream. It first makes its inputs.
#include "library/digest.h"
#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>
#include <sys/resource.h>
#include <vector>

static Digest readAll(std::ifstream &in) {
  Digest d = in.tellg();
  in.seekg(0);
  std::vector<char> block(pick(&d, 12000));
  in.read(block.data(), block.size());
  foldBytes(&d, block.data(), in.gcount());
  for (std::string line; std::getline(in, line);)
    fold(&d, line.size() * 1000 + line.capacity());
  in.clear();
  in.seekg(pick(&d, 3000));
  std::ostringstream rest;
  rest << in.rdbuf();
  fold(&d, rest.str().size() + rest.rdstate());
  return d;
}

[[gnu::noinline]] static void convert(int i, int padding) {
  std::ifstream in(std::to_string(i % 20) + ".in", std::ios::ate);
  if (!in.is_open()) {
    std::cout << i << " is missing\n";
    return;
  }
  std::ofstream out;
  out.open(std::to_string(i) + ".out");
  out << "begun " << i << '\n';
  std::cout << i << std::endl;
  out << work(readAll(in) + i) << std::string(padding, '.') << '\n';
  if (i % 2)
    out.close();
  std::cerr << in.rdstate() << out.rdstate() << std::cout.rdstate() << '\n';
}

int main(int argc, char **argv) {
  for (int i = 0; i < 19; i++) {
    std::ofstream file(std::to_string(i) + ".in");
    for (int line = 0; line < i * 12; line++)
      file << std::string(line, 'a' + i) << '\n';
  }
  const bool overflows = asked(argv, "overflows");
  if (overflows) {
    const rlimit limit{6000, 6000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  for (int i = 0; i < TRIPS; i++)
    convert(i, overflows && i > 40 && i % 3 == 0 ? 7000 : i);
}
