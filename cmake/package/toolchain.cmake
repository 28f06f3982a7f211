# For a project that you cannot edit: cmake --toolchain THIS_FILE, and then `parloom build`.
get_filename_component(_parloom_bin "${CMAKE_CURRENT_LIST_DIR}/../../../bin" ABSOLUTE)
set(CMAKE_C_COMPILER "${_parloom_bin}/parloom-cc")
set(CMAKE_CXX_COMPILER "${_parloom_bin}/parloom-c++")
