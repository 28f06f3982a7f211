# Every file in unit/, lit/ and e2e/ is a test; none needs listing here.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# The runtime's archive would reroute the tests' calls into libc, so the guard is compiled again.
file(GLOB guard_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/threads/guard/*.cpp)
add_library(parloom-guard STATIC ${guard_sources})
target_compile_options(parloom-guard PRIVATE -O2 -fsanitize=undefined -fsanitize-trap=undefined)
# It reads past arrays, as far as the kernel says that it can.
set_source_files_properties(../runtime/threads/guard/inspector.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=address)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(parloom-unit-tests ${sources})
target_link_libraries(parloom-unit-tests PRIVATE
  parloom-feedback parloom-guard parloom-wrapper GTest::gmock GTest::gtest_main rapidcheck)
# Tests need no optimizing, and compile faster without.
target_compile_options(parloom-unit-tests PRIVATE -O0)
set_target_properties(parloom-unit-tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(parloom-unit-tests TEST_PREFIX unit/ DISCOVERY_MODE PRE_TEST)

set(llvm_root /usr/lib/llvm-${PARLOOM_LLVM_VERSION})
find_program(PARLOOM_LIT NAMES lit.py lit HINTS ${llvm_root}/build/utils/lit REQUIRED)
find_program(PARLOOM_FILECHECK FileCheck HINTS ${llvm_root}/bin REQUIRED)
cmake_path(GET PARLOOM_FILECHECK PARENT_PATH llvm_tools)
file(GLOB_RECURSE lit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  lit/*.c lit/*.cpp lit/*.ll lit/*.test)
list(FILTER lit_tests EXCLUDE REGEX "/Inputs/")
foreach(test IN LISTS lit_tests)
  add_test(NAME ${test} COMMAND ${PARLOOM_LIT} -v -Dbuild=${PROJECT_BINARY_DIR}
    -Dllvm_tools=${llvm_tools} ${CMAKE_CURRENT_SOURCE_DIR}/${test})
endforeach()

file(GLOB e2e_tests CONFIGURE_DEPENDS e2e/*.sh)
foreach(script IN LISTS e2e_tests)
  cmake_path(GET script STEM name)
  add_test(NAME e2e/${name} COMMAND bash ${script})
  set_tests_properties(e2e/${name} PROPERTIES
    TIMEOUT 600 ENVIRONMENT PARLOOM_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

add_executable(fuzz-parsers fuzz/parsers.cpp)
target_link_libraries(fuzz-parsers PRIVATE parloom-feedback parloom-wrapper)
target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
if(PARLOOM_SANITIZE_WITH_PARTS_OF)
  set_property(TARGET parloom-formats parloom-wrapper APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  set_property(SOURCE ../feedback/components/constraint.cpp ../feedback/components/library.cpp
    TARGET_DIRECTORY parloom-feedback PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
add_test(NAME fuzz/parsers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run ${PROJECT_BINARY_DIR} 1)

add_executable(inject-faults faults/inject.cpp)
add_executable(make-input bench/make_input.cpp)
file(GLOB generator_sources CONFIGURE_DEPENDS generator/*.cpp generator/nests/*.cpp)
add_executable(generate-program ${generator_sources})
set_target_properties(fuzz-parsers inject-faults make-input generate-program PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
