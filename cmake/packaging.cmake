# Man pages, shell completion, and the Debian package that `cpack` builds.
install(FILES docs/man/parloom.1 docs/man/parloom-cc.1 DESTINATION share/man/man1)
install(FILES docs/man/parloom-cc.1 DESTINATION share/man/man1 RENAME parloom-c++.1)
install(FILES feedback/completion.bash DESTINATION share/bash-completion/completions RENAME parloom)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/parloom)
install(DIRECTORY docs DESTINATION share/doc/parloom PATTERN man EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME parloom)
set(CPACK_PACKAGE_CONTACT "The Parloom maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "makes a serial C or C++ program use all cores")
set(CPACK_PACKAGE_DESCRIPTION
  "Parloom profiles a training run, finds the regions worth running in parallel,
and builds a program with the same output as plain Clang's.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang is run, and TBB is loaded by the programs that Parloom builds, so no file shows these.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${PARLOOM_LLVM_VERSION}, libtbb12")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "bear, cmake, libboost-dev, libdeflate-dev, libdivsufsort-dev, libhwy-dev, libopenmpi-dev, libtbb-dev, libxxhash-dev, make, zlib1g-dev")
include(CPack)
