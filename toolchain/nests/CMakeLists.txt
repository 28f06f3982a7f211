# A plugin of its own, since it works on Clang's syntax trees, and only MPI and OpenMP need it.
find_package(fmt REQUIRED)
find_library(PARLOOM_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(parloom-nests-plugin MODULE ${sources})
target_include_directories(parloom-nests-plugin SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${LLVM_INCLUDE_DIR}/polly)
target_link_libraries(parloom-nests-plugin PRIVATE
  parloom-formats fmt::fmt ${PARLOOM_CLANG_LIBRARY} LLVM)
# Its time goes into isl and Clang, so optimizing it would only slow the build.
target_compile_options(parloom-nests-plugin PRIVATE -O0)
target_precompile_headers(parloom-nests-plugin PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Expr.h> <clang/Basic/SourceManager.h> <fmt/format.h>
  <isl/isl-noexceptions.h> <filesystem>)
set_target_properties(parloom-nests-plugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR})
install(TARGETS parloom-nests-plugin DESTINATION ${PARLOOM_PARTS_DIR})
