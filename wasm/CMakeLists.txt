file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pate_wasm ${sources})
set_target_properties(pate_wasm PROPERTIES OUTPUT_NAME pate UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(pate_wasm PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(pate_wasm PRIVATE $<$<CONFIG:Release>:-Os>) # glue is downloaded more than it is run
target_link_libraries(pate_wasm PRIVATE pate_core)
target_link_options(pate_wasm PRIVATE
  -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sEXPORT_NAME=createPate -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)

# The output folder is the npm package, whole.
set(package ${PROJECT_BINARY_DIR}/package)
file(MAKE_DIRECTORY ${package})
set_target_properties(pate_wasm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package})
foreach(file package.json pate.d.ts ../LICENSE)
  configure_file(${file} ${package}/ COPYONLY)
endforeach()
