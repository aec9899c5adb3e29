function(pate_wasm_module target name folder)
  add_executable(${target} js.cpp bind_costs.cpp ${ARGN})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Oz>) # glue is downloaded more than it is run
  target_link_libraries(${target} PRIVATE pate_core)
  target_link_options(${target} PRIVATE
    -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)
endfunction()

# This folder is the npm package, whole.
set(package ${PROJECT_BINARY_DIR}/package)
file(MAKE_DIRECTORY ${package})
foreach(file package.json pate.d.ts README.md ../LICENSE)
  configure_file(${file} ${package}/ COPYONLY)
endforeach()
pate_wasm_module(pate_wasm pate ${package} jobs.cpp bind_runs.cpp bind_lab.cpp bind_attacks.cpp)

pate_wasm_module(pate_lessons lessons ${PROJECT_BINARY_DIR}/lessons bind_lessons.cpp)
add_dependencies(pate_wasm pate_lessons)
