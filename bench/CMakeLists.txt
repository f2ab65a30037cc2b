add_executable(tactus_bench main.c measure.c memory.c profile.c scene_file.c)
tactus_configure(tactus_bench)
target_compile_definitions(tactus_bench PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(tactus_bench PRIVATE tactus::scene tactus::threads)

# At this scale the pyramid has 10 levels of cubes of 1 m, so their centres stand from 0.5 to 9.5.
add_test(NAME bench_reports_a_standing_pyramid
    COMMAND sh -c [["$0" pyramid 0.01 | "$1" /dev/stdin --ticks 60]]
        ${CMAKE_CURRENT_SOURCE_DIR}/scenes.py $<TARGET_FILE:tactus_bench>)
set_tests_properties(bench_reports_a_standing_pyramid PROPERTIES
    PASS_REGULAR_EXPRESSION "55, 55 awake on average, ending from y = 0\\.(49|50) to 9\\.(4[5-9]|50)"
    FAIL_REGULAR_EXPRESSION "Sanitizer")

# Its 55 cubes rest on the ground in 10 contacts, on each other in 90, and side by side in 45.
add_test(NAME bench_counts_contacts_and_memory
    COMMAND sh -c [["$0" pyramid 0.01 | "$1" /dev/stdin --ticks 5 --memory on]]
        ${CMAKE_CURRENT_SOURCE_DIR}/scenes.py $<TARGET_FILE:tactus_bench>)
set_tests_properties(bench_counts_contacts_and_memory PROPERTIES
    PASS_REGULAR_EXPRESSION "[1-9][0-9]+ bytes written of [0-9]+ reserved, with 145 contacts"
    FAIL_REGULAR_EXPRESSION "Sanitizer")

add_executable(tactus_bench_rays rays.c)
tactus_configure(tactus_bench_rays)
target_compile_definitions(tactus_bench_rays PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(tactus_bench_rays PRIVATE tactus::engine m)

# Rays that start over the hills and point straight down miss only at the ragged rim.
add_test(NAME bench_rays_hit_the_hills COMMAND tactus_bench_rays 60 1000)
set_tests_properties(bench_rays_hit_the_hills PROPERTIES
    PASS_REGULAR_EXPRESSION "straight down +[0-9]+ rays a second; 9[7-9][0-9] of 1000 hit"
    FAIL_REGULAR_EXPRESSION "Sanitizer")

add_executable(tactus_bench_geometry geometry/main.c geometry/models.c)
tactus_configure(tactus_bench_geometry)
target_compile_definitions(tactus_bench_geometry PRIVATE _XOPEN_SOURCE=700)
target_include_directories(tactus_bench_geometry PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(tactus_bench_geometry PRIVATE tactus::engine m)

add_test(NAME bench_reports_geometry COMMAND tactus_bench_geometry 200)
set_tests_properties(bench_reports_geometry PROPERTIES
    PASS_REGULAR_EXPRESSION "terrain +200 .*height_field +200 .*hull points" FAIL_REGULAR_EXPRESSION "Sanitizer")

add_executable(tactus_bench_costs costs.c scene_file.c)
tactus_configure(tactus_bench_costs)
target_compile_definitions(tactus_bench_costs PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(tactus_bench_costs PRIVATE tactus::scene)

add_test(NAME bench_reports_costs
    COMMAND sh -c [["$0" pyramid 0.01 | "$1" /dev/stdin 62 20]]
        ${CMAKE_CURRENT_SOURCE_DIR}/scenes.py $<TARGET_FILE:tactus_bench_costs>)
set_tests_properties(bench_reports_costs PROPERTIES
    PASS_REGULAR_EXPRESSION "among 20 sleepers.*% of a step" FAIL_REGULAR_EXPRESSION "Sanitizer")

add_subdirectory(rooms)
add_subdirectory(snapshots)
