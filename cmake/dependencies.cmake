# Libraries, as imported targets. scripts/setup.sh gathers their headers in .deps/include.
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/.deps/native)

function(pate_header_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
    HINTS ${PROJECT_SOURCE_DIR}/.deps/include NO_CMAKE_PATH PATH_SUFFIXES eigen3)
  add_library(headers::${name} INTERFACE IMPORTED)
  target_include_directories(headers::${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

pate_header_library(eigen Eigen/Core)
pate_header_library(json nlohmann/json.hpp)
pate_header_library(fast_float fast_float/fast_float.h)
pate_header_library(fmt fmt/format.h)
pate_header_library(xxhash xxhash.h)
pate_header_library(cli11 CLI/CLI.hpp)
if(NOT EMSCRIPTEN)
  pate_header_library(utf8proc utf8proc.h)
  find_library(utf8proc_LIBRARY utf8proc REQUIRED)
  add_library(utf8proc INTERFACE IMPORTED)
  target_link_libraries(utf8proc INTERFACE headers::utf8proc ${utf8proc_LIBRARY})

  pate_header_library(httplib httplib.h)
  # Debian splits this one into a header and a library.
  find_package(PkgConfig QUIET)
  file(REAL_PATH ${httplib_INCLUDE_DIR}/httplib.h httplib_header)
  if(PkgConfig_FOUND AND httplib_header MATCHES "^/usr/include/")
    pkg_check_modules(split_httplib QUIET IMPORTED_TARGET cpp-httplib)
    target_link_libraries(headers::httplib INTERFACE $<TARGET_NAME_IF_EXISTS:PkgConfig::split_httplib>)
  endif()
endif()
if(PATE_TESTS)
  pate_header_library(doctest doctest/doctest.h)
endif()
