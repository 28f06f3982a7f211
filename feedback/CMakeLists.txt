add_subdirectory(formats)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(formats/|main\\.cpp$)")
add_library(parloom-feedback STATIC ${sources})
target_link_libraries(parloom-feedback PUBLIC parloom-formats fmt::fmt
  PRIVATE CLI11::CLI11 PkgConfig::httplib SQLite::SQLite3)

add_executable(parloom main.cpp)
target_compile_definitions(parloom PRIVATE PARLOOM_VERSION="${PROJECT_VERSION}")
target_link_libraries(parloom PRIVATE parloom-feedback CLI11::CLI11)
add_dependencies(parloom parloom-cc parloom-c++)
install(TARGETS parloom DESTINATION bin)
