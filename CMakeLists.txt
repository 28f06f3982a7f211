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

add_subdirectory(cmake)
add_subdirectory(compiler-wrapper)
add_subdirectory(feedback)
add_subdirectory(runtime)
add_subdirectory(toolchain)
include(cmake/packaging.cmake)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
