# What is installed as it is: the package for find_package(Parloom), and the templates.
include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/Parloom)

configure_file(package/ParloomConfig.cmake.in ${PROJECT_BINARY_DIR}/${package_dir}/ParloomConfig.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_dir}/ParloomConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
foreach(file ParloomTargets.cmake ParloomTraining.cmake toolchain.cmake)
  configure_file(package/${file} ${PROJECT_BINARY_DIR}/${package_dir}/${file} COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package_dir}/ DESTINATION ${package_dir})

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/templates
  ${PROJECT_SOURCE_DIR}/templates/*)
foreach(file IN LISTS templates)
  configure_file(../templates/${file} ${PROJECT_BINARY_DIR}/${PARLOOM_TEMPLATES_DIR}/${file} COPYONLY)
endforeach()
install(DIRECTORY ../templates/ DESTINATION ${PARLOOM_TEMPLATES_DIR})
