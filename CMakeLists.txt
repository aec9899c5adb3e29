cmake_minimum_required(VERSION 3.25)
project(pate VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Publish labels, models and statistics with differential privacy")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(PATE_CPU_LEVELS "Also build the core for AVX2 and AVX-512, for the loader to choose from" ON)
option(PATE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

add_compile_options(-Wall -Wextra -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # False alarms inside std::string and the vector intrinsics (GCC bugs 105329 and 105593).
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-uninitialized)
endif()
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128 -msse4.2) # Eigen vectorises only through its SSE code
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=2MB)
endif()

include(cmake/dependencies.cmake)
add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(native)
  add_subdirectory(packaging)
endif()
if(PATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
