# Most of the compiler's time goes to Eigen's and JSON's templates, so each layer is compiled as one file, and
# the small layers on top share one.
function(pate_core_part target type)
  add_library(${target} ${type})
  foreach(layer IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    if(EMSCRIPTEN)
      list(TRANSFORM sources REPLACE ".*/base/unicode.cpp" ${PROJECT_SOURCE_DIR}/wasm/unicode.cpp)
    endif()
    string(REGEX REPLACE "report|audit|lessons|statistics|api" top group ${layer})
    string(REGEX REPLACE "formats|data" files group ${group})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD_MODE GROUP)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  # One alignment for every instruction set, so that a matrix made by one build can be used by another.
  target_compile_definitions(${target} PUBLIC EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=64)
  target_link_libraries(${target}
    PUBLIC $<BUILD_INTERFACE:headers::eigen>
    PRIVATE "$<BUILD_INTERFACE:headers::json;headers::fast_float;headers::xxhash;headers::fmt>")
endfunction()

# These layers do no matrix arithmetic of their own, so one build of them serves every processor level.
pate_core_part(pate_plain OBJECT base formats data)
target_compile_options(pate_plain PRIVATE $<$<CONFIG:Release>:-O2> $<$<CONFIG:Sanitize>:-O0>)

function(pate_core_library target type)
  pate_core_part(${target} ${type} privacy learning model methods statistics api report audit lessons)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME pate)
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=fast)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:pate_plain>)
  if(type STREQUAL SHARED)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:utf8proc>)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/pate;$ORIGIN/../../pate")
    set_target_properties(${target} PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # Keeps the library on its own copy of each template, which is the one built for this processor.
    target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic-functions>)
  endif()
endfunction()

if(EMSCRIPTEN)
  # The page downloads these layers, and only what runs for every cell needs to be fast.
  target_compile_options(pate_plain PRIVATE -Oz)
  set_source_files_properties(base/fold.cpp formats/cells.cpp formats/csv_records.cpp PROPERTIES COMPILE_OPTIONS -O2)
  pate_core_library(pate_core STATIC)
  target_link_options(pate_core INTERFACE "SHELL:--js-library ${PROJECT_SOURCE_DIR}/wasm/unicode.js")
  return()
endif()

target_link_libraries(pate_plain PRIVATE utf8proc)
# Or no function that the shared library exports could be inlined.
target_compile_options(pate_plain PRIVATE -fno-semantic-interposition)
set_target_properties(pate_plain PROPERTIES POSITION_INDEPENDENT_CODE ON)
pate_core_library(pate_core SHARED)
set_target_properties(pate_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib EXPORT_NAME pate)
install(TARGETS pate_core EXPORT pate RUNTIME_DEPENDENCY_SET fetched
  LIBRARY DESTINATION lib INCLUDES DESTINATION include/pate)

# Eigen cannot be compiled twice into one binary, so each level is a whole library. glibc's loader picks the
# best one from the glibc-hwcaps folders.
if(PATE_CPU_LEVELS AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  foreach(level x86-64-v3 x86-64-v4)
    pate_core_library(pate_core_${level} SHARED)
    target_compile_options(pate_core_${level} PRIVATE -march=${level})
    set_target_properties(pate_core_${level} PROPERTIES
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/glibc-hwcaps/${level})
    install(TARGETS pate_core_${level} LIBRARY DESTINATION lib/glibc-hwcaps/${level} NAMELINK_SKIP)
    list(APPEND level_libraries pate_core_${level})
  endforeach()
  set(PATE_LEVEL_LIBRARIES ${level_libraries} PARENT_SCOPE)
endif()
