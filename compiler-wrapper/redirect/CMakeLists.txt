add_library(parloom-redirect MODULE redirect.cpp)
# It is loaded into every process of a build.
target_link_options(parloom-redirect PRIVATE -nostdlib++ -Wl,--as-needed)
target_compile_options(parloom-redirect PRIVATE -fno-exceptions)
set_target_properties(parloom-redirect PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR})
install(TARGETS parloom-redirect DESTINATION ${PARLOOM_PARTS_DIR})
