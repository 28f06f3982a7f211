function(add_runtime_archive name)
  add_library(${name} STATIC ${ARGN} libc_binding.cpp)
  # An executable and its shared libraries each take the files that they need. No symbol is hidden,
  # so that the dynamic linker joins those into one runtime.
  target_compile_options(${name} PRIVATE
    -O2 -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-plt -fno-strict-aliasing)
  set_target_properties(${name} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR})
  string(MAKE_C_IDENTIFIER __${name} prefix)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND
    ${PROJECT_SOURCE_DIR}/cmake/route-libc-calls.sh ${CMAKE_C_COMPILER} $<TARGET_FILE:${name}> ${prefix})
  install(TARGETS ${name} DESTINATION ${PARLOOM_PARTS_DIR})
endfunction()

# C programs link this archive, so only the models of C++ library code may need libstdc++.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  bindings/*.cpp common/*.cpp profile/*.cpp speculate/*.cpp threads/*.cpp)
list(FILTER sources EXCLUDE REGEX /threads/stubs/)
add_runtime_archive(parloom-runtime ${sources})
# The models of iostreams name the library's private members, and catch what its buffers throw.
file(GLOB stream_models CONFIGURE_DEPENDS speculate/models/cxx/streams/*.cpp)
set_source_files_properties(${stream_models} PROPERTIES
  COMPILE_OPTIONS "-fno-access-control;-fexceptions")
add_runtime_archive(parloom-heap heap/heap.cpp)

add_library(parloom-stubs STATIC threads/stubs/stubs.cpp)
target_compile_options(parloom-stubs PRIVATE -O2 -fno-exceptions -fno-stack-protector)
set_target_properties(parloom-stubs PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR})
install(TARGETS parloom-stubs DESTINATION ${PARLOOM_PARTS_DIR})
add_dependencies(parloom-runtime parloom-heap parloom-stubs)

# It stands alone, so that mpicc can link it, and unlike the others may use libstdc++.
file(GLOB sources CONFIGURE_DEPENDS mpi/*.cpp)
add_runtime_archive(parloom-mpi ${sources} common/statistics.cpp)
# It calls nothing in libm, whose names a program may use too.
target_compile_options(parloom-mpi PRIVATE -fno-math-errno)
target_include_directories(parloom-mpi SYSTEM PRIVATE ${MPI_C_INCLUDE_DIRS})
configure_file(mpi/parloom_mpi.h ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR}/include/parloom_mpi.h COPYONLY)
set(own_names ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR}/own_names.map)
list(GET MPI_C_LIBRARIES 0 mpi_library)
set(list_own_names ${PROJECT_SOURCE_DIR}/cmake/list-own-names.sh)
add_custom_command(OUTPUT ${own_names} own_names.inc DEPENDS ${list_own_names}
  COMMAND ${list_own_names} ${CMAKE_C_COMPILER} ${mpi_library} ${own_names} own_names.inc)
target_sources(parloom-mpi PRIVATE own_names.inc)
target_include_directories(parloom-mpi PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${own_names} DESTINATION ${PARLOOM_PARTS_DIR})
install(FILES mpi/parloom_mpi.h DESTINATION ${PARLOOM_PARTS_DIR}/include)
