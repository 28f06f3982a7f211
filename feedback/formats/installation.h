// Where the commands find the other parts of Parloom.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parloom::installation {

std::filesystem::path commands();
/// The plugins and the runtimes.
std::filesystem::path parts();
std::filesystem::path templates();
/// Parloom's own library.
std::filesystem::path components();
/// The name of the C compiler.
std::string clang();

/// What loads the MPI generator into Clang, and finds the headers that its code includes.
std::vector<std::string> nestPluginOptions();
/// The MPI runtime, and the libraries that it needs.
std::vector<std::string> mpiLibraries();

} // namespace parloom::installation
