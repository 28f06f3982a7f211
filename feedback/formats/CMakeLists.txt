find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(parloom-formats STATIC ${sources})
target_link_libraries(parloom-formats PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(parloom-formats PUBLIC TOML_MAX_NESTED_VALUES=16)
# Header-only use keeps the wrapper free of shared libraries that slow its start.
target_include_directories(parloom-formats SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
list(GET MPI_C_INCLUDE_DIRS 0 mpi_headers)
list(GET MPI_C_LIBRARIES 0 mpi_library)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
  PARLOOM_PARTS_DIR="${PARLOOM_PARTS_DIR}" PARLOOM_TEMPLATES_DIR="${PARLOOM_TEMPLATES_DIR}"
  PARLOOM_CLANG="clang-${PARLOOM_LLVM_VERSION}" PARLOOM_MPI_HEADERS="${mpi_headers}" PARLOOM_MPI_LIBRARY="${mpi_library}")
