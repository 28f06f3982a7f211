cmake_minimum_required(VERSION 3.25)

set(PARLOOM_LLVM_VERSION 19)
# The runtime shares a calling convention with the code that this Clang generates.
set(CMAKE_C_COMPILER clang-${PARLOOM_LLVM_VERSION})
set(CMAKE_CXX_COMPILER clang++-${PARLOOM_LLVM_VERSION})

project(Parloom VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Werror)
include_directories(${PROJECT_SOURCE_DIR})

# The build tree has the installed layout, so the commands find their parts the same way in both.
set(PARLOOM_PARTS_DIR lib/parloom)
set(PARLOOM_TEMPLATES_DIR share/parloom/templates)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(MPI REQUIRED COMPONENTS C)

# Clang and users' programs load the parts, and have no sanitizer's runtime.
set(PARLOOM_SANITIZE_WITH_PARTS_OF "" CACHE PATH "Build only the commands, with sanitizers; take the rest from this build")
if(PARLOOM_SANITIZE_WITH_PARTS_OF)
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  file(CREATE_LINK ${PARLOOM_SANITIZE_WITH_PARTS_OF}/lib/parloom ${PROJECT_BINARY_DIR}/parts SYMBOLIC)
  set(PARLOOM_PARTS_DIR parts)
endif()

add_subdirectory(cmake)
add_subdirectory(compiler-wrapper)
add_subdirectory(feedback)
if(NOT PARLOOM_SANITIZE_WITH_PARTS_OF)
  add_subdirectory(compiler-wrapper/redirect)
  add_subdirectory(runtime)
  add_subdirectory(toolchain)
  add_dependencies(parloom parloom-mpi parloom-nests-plugin parloom-plugin parloom-redirect parloom-runtime)
  include(cmake/packaging.cmake)
endif()

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
