find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(parloom-formats STATIC ${sources})
target_link_libraries(parloom-formats PUBLIC nlohmann_json::nlohmann_json)
# Header-only use keeps the wrapper free of shared libraries that slow its start.
target_include_directories(parloom-formats SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
