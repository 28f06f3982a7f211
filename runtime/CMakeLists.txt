file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(parloom-runtime STATIC ${sources})
# C programs link this archive, so only the models of C++ library code may need libstdc++.
target_compile_options(parloom-runtime PRIVATE
  -O2 -fno-exceptions -fno-rtti -fno-threadsafe-statics -fvisibility=hidden -fno-plt
  -fno-strict-aliasing)
set_target_properties(parloom-runtime PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR})
install(TARGETS parloom-runtime DESTINATION ${PARLOOM_PARTS_DIR})
