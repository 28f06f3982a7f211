add_subdirectory(formats)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(formats/|main\\.cpp$)")
add_library(parloom-feedback STATIC ${sources})
target_link_libraries(parloom-feedback PUBLIC parloom-formats fmt::fmt)
