find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(pate ${sources})
# CLI11 is slow to compile, so the command is always one translation unit.
set_target_properties(pate PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(web_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
target_include_directories(pate PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(pate PRIVATE PATE_VERSION="${PROJECT_VERSION}")
target_compile_options(pate PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(pate PRIVATE
  pate_core headers::cli11 headers::httplib headers::json Threads::Threads PNG::PNG ZLIB::ZLIB)

# The command finds its data in ../share/pate, in a build folder as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/pate)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/.deps/mnist ${PROJECT_BINARY_DIR}/share/pate/mnist SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/build/site ${PROJECT_BINARY_DIR}/share/pate/site SYMBOLIC)

add_custom_target(pate_all DEPENDS pate ${PATE_LEVEL_LIBRARIES})
