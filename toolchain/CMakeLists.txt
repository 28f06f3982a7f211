find_package(LLVM ${PARLOOM_LLVM_VERSION}.1 REQUIRED CONFIG
  HINTS /usr/lib/llvm-${PARLOOM_LLVM_VERSION}/lib/cmake/llvm)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /toolchain/nests/)
add_library(parloom-plugin MODULE ${sources})
target_include_directories(parloom-plugin SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${LLVM_INCLUDE_DIR}/polly)
target_link_libraries(parloom-plugin PRIVATE parloom-formats LLVM)
target_precompile_headers(parloom-plugin PRIVATE
  <llvm/Analysis/LoopInfo.h> <llvm/Analysis/ScalarEvolution.h> <llvm/IR/DebugInfoMetadata.h>
  <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/IR/PassManager.h> <llvm/Transforms/Utils/Cloning.h> <filesystem>)
set_target_properties(parloom-plugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${PARLOOM_PARTS_DIR})
install(TARGETS parloom-plugin DESTINATION ${PARLOOM_PARTS_DIR})

add_subdirectory(nests)
