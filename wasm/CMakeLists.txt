function(pate_wasm_module target name folder)
  add_executable(${target} js.cpp bind_costs.cpp ${ARGN})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder} UNITY_BUILD_BATCH_SIZE 0
    LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/startup.js;${CMAKE_CURRENT_SOURCE_DIR}/node_files.js")
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Oz>) # glue is downloaded more than it is run
  target_link_libraries(${target} PRIVATE pate_core)
  target_link_options(${target} PRIVATE
    -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sENVIRONMENT=web,worker -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore
    "SHELL:--pre-js ${CMAKE_CURRENT_SOURCE_DIR}/startup.js"
    "SHELL:--extern-pre-js ${CMAKE_CURRENT_SOURCE_DIR}/node_files.js")
endfunction()

# This folder is the npm package, whole.
set(package ${PROJECT_BINARY_DIR}/package)
file(MAKE_DIRECTORY ${package})
foreach(file package.json pate.d.ts README.md ../LICENSE)
  configure_file(${file} ${package}/ COPYONLY)
endforeach()
pate_wasm_module(pate_wasm pate ${package}
  wording.cpp requests.cpp pending.cpp results.cpp bind_runs.cpp bind_lab.cpp bind_attacks.cpp)

add_executable(pate_declare declare.cpp)
set_target_properties(pate_declare PROPERTIES SUFFIX .cjs)
target_include_directories(pate_declare PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core)
target_compile_options(pate_declare PRIVATE -O0)
add_custom_command(TARGET pate_declare POST_BUILD BYPRODUCTS ${package}/options.d.ts
  COMMAND pate_declare > ${package}/options.d.ts)

pate_wasm_module(pate_lessons lessons ${PROJECT_BINARY_DIR}/lessons bind_lessons.cpp)
add_dependencies(pate_wasm pate_lessons pate_declare)
