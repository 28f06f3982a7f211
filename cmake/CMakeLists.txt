# What is installed as it is: the package for find_package(Parloom), templates and components.
include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/Parloom)

configure_file(package/ParloomConfig.cmake.in ${PROJECT_BINARY_DIR}/${package_dir}/ParloomConfig.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_dir}/ParloomConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
foreach(file ParloomTargets.cmake ParloomTraining.cmake toolchain.cmake)
  configure_file(package/${file} ${PROJECT_BINARY_DIR}/${package_dir}/${file} COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package_dir}/ DESTINATION ${package_dir})

function(share_folder source destination)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source} ${source}/*)
  foreach(file IN LISTS files)
    configure_file(${source}/${file} ${PROJECT_BINARY_DIR}/${destination}/${file} COPYONLY)
  endforeach()
  install(DIRECTORY ${source}/ DESTINATION ${destination})
endfunction()

share_folder(${PROJECT_SOURCE_DIR}/templates ${PARLOOM_TEMPLATES_DIR})
share_folder(${PROJECT_SOURCE_DIR}/runtime/components share/parloom/components)
