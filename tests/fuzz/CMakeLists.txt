# A project of its own, since everything in it is built by Clang with the sanitizers. run.sh drives it.
cmake_minimum_required(VERSION 3.25)
project(pate_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
block()
  set(PROJECT_SOURCE_DIR ${root})
  include(${root}/cmake/dependencies.cmake)
endblock()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -Wall -Wextra -Wshadow -D_GLIBCXX_ASSERTIONS ${sanitizers})
add_link_options(${sanitizers})

# The parsers, and what first touches their results. Coverage steers the search only inside the parsers.
set(core ${root}/core)
file(GLOB parsers CONFIGURE_DEPENDS ${core}/base/*.cpp ${core}/formats/*.cpp ${core}/data/*.cpp
  ${core}/model/*_file.cpp ${core}/statistics/*.cpp)
file(GLOB users CONFIGURE_DEPENDS ${core}/privacy/*.cpp)
foreach(name canvas image_encoder kernels matrix mlp projection subspace table_encoder tiles)
  list(APPEND users ${core}/learning/${name}.cpp)
endforeach()
list(APPEND users ${core}/model/features.cpp ${core}/model/model.cpp)

foreach(library users parsers)
  add_library(${library} STATIC ${${library}})
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${library} PUBLIC ${core})
  target_link_libraries(${library} PUBLIC headers::eigen headers::json headers::fast_float headers::xxhash
    headers::fmt utf8proc)
endforeach()
target_compile_options(parsers PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(users PRIVATE -O0) # optimising Eigen under the sanitizers takes minutes
target_link_libraries(parsers PUBLIC users)
target_link_libraries(users PUBLIC parsers)

add_library(targets OBJECT targets.cpp)
target_link_libraries(targets PUBLIC parsers)
foreach(name idx npy csv safetensors ledger schema)
  add_executable(fuzz_${name} entry.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE PATE_FUZZ_TARGET=fuzz_${name})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE targets)
endforeach()

add_executable(make_seeds make_seeds.cpp seeds.cpp)
target_compile_options(make_seeds PRIVATE -O0)
target_link_libraries(make_seeds PRIVATE targets)
