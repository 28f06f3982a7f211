file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(parloom-wrapper STATIC ${sources})
target_link_libraries(parloom-wrapper PUBLIC parloom-formats)

function(add_wrapper name clang)
  add_executable(${name} main.cpp)
  target_compile_definitions(${name} PRIVATE
    PARLOOM_CLANG="${clang}-${PARLOOM_LLVM_VERSION}")
  target_link_libraries(${name} PRIVATE parloom-wrapper)
  # Loading libstdc++.so would take longer than all of the wrapper's work.
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
  install(TARGETS ${name} DESTINATION bin)
endfunction()

add_wrapper(parloom-cc clang)
add_wrapper(parloom-c++ clang++)
