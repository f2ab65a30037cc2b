# tactus_threaded(TEST PROGRAM) has the races preset build the program and run the test.
add_custom_target(threaded_tests)
function(tactus_threaded test program)
    set_tests_properties(${test} PROPERTIES LABELS threads)
    add_dependencies(threaded_tests ${program})
endfunction()

add_subdirectory(determinism)

# The rest need libraries that a cross compiler seldom has.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# tactus_test(NAME SOURCES file... LIBRARIES target...) makes one cmocka program and registers it.
function(tactus_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${test_SOURCES})
    tactus_configure(test_${name})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} PkgConfig::cmocka m)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# tactus_node_test(NAME SCRIPT [ARGUMENT...]) runs a script with the path of `tactus`. scripts/test installs
# Node and the packages. Without them ctest lists the test as not run; with them, importing any other package fails.
find_program(NODE_PROGRAM node)
function(tactus_node_test name script)
    add_test(NAME ${name} COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:tactus>
        ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules)
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Cannot find package")
    endif()
    if(NOT NODE_PROGRAM)
        set_tests_properties(${name} PROPERTIES DISABLED ON)
    endif()
endfunction()

set(engine_folders engine geometry query)
foreach(folder IN LISTS engine_folders)
    add_subdirectory(${folder})
endforeach()
if(TACTUS_ENGINE_ONLY)
    return()
endif()

# These come first, because the others use their helpers.
set(first_folders protocol cli server)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_ITEM folders determinism fuzz ${engine_folders} ${first_folders})
foreach(folder IN LISTS first_folders folders)
    add_subdirectory(${folder})
endforeach()
if(TACTUS_FUZZ)
    add_subdirectory(fuzz)
endif()
