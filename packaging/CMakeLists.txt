include(CMakePackageConfigHelpers)

# Libraries that set-up fetched into the checkout go along. The machine's own do not.
set_target_properties(pate PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/pate")
install(TARGETS pate RUNTIME_DEPENDENCY_SET fetched RUNTIME DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET fetched POST_INCLUDE_REGEXES "/\\.deps/" POST_EXCLUDE_REGEXES ".*"
  LIBRARY DESTINATION lib/pate)

file(REAL_PATH ${PROJECT_SOURCE_DIR}/.deps/mnist mnist)
install(DIRECTORY ${mnist}/ DESTINATION share/pate/mnist FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/site/ DESTINATION share/pate/site)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE ../NOTICE.md DESTINATION share/doc/pate)
install(DIRECTORY ../docs DESTINATION share/doc/pate)

add_custom_command(OUTPUT pate.1 DEPENDS pate manual.sh
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:pate> > pate.1)
add_custom_target(pate_manual ALL DEPENDS pate.1)
add_dependencies(pate_all pate_manual)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pate.1 DESTINATION share/man/man1)

# The CMake package. Eigen's versions allocate differently, so callers get the one that the core was built on.
install(DIRECTORY ../core/ DESTINATION include/pate FILES_MATCHING PATTERN *.h)
foreach(headers ${eigen_INCLUDE_DIR}/Eigen ${json_INCLUDE_DIR}/nlohmann)
  file(REAL_PATH ${headers} folder)
  install(DIRECTORY ${folder} DESTINATION include/pate)
endforeach()
install(EXPORT pate NAMESPACE pate:: FILE pate-config.cmake DESTINATION lib/cmake/pate)
write_basic_package_version_file(pate-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pate-config-version.cmake DESTINATION lib/cmake/pate)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_PACKAGE_CONTACT "The pate developers")
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The pate command, its C++ library, a web page that teaches the method, and MNIST.")
include(CPack)
