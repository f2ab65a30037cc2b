add_executable(tactus_bench_snapshots main.c trial.c ../scene_file.c)
tactus_configure(tactus_bench_snapshots)
target_compile_definitions(tactus_bench_snapshots PRIVATE _XOPEN_SOURCE=700)
target_include_directories(tactus_bench_snapshots PRIVATE ${PROJECT_SOURCE_DIR}/protocol)
target_link_libraries(tactus_bench_snapshots PRIVATE tactus::scene m)

add_executable(tactus_bench_media media.c ../scene_file.c)
tactus_configure(tactus_bench_media)
target_link_libraries(tactus_bench_media PRIVATE tactus::scene)

add_executable(tactus_bench_listen listen.c)
tactus_configure(tactus_bench_listen)
target_link_libraries(tactus_bench_listen PRIVATE tactus::client)

# It fails if a snapshot leaves a body outside the precision, or a rate passes the one given.
add_test(NAME snapshots_of_cubes_fit_their_bandwidth
    COMMAND sh -c [["$0" cubes | "$1" /dev/stdin --most 200 --most-at-rest 15]]
        ${PROJECT_SOURCE_DIR}/bench/scenes.py $<TARGET_FILE:tactus_bench_snapshots>)
set_tests_properties(snapshots_of_cubes_fit_their_bandwidth PROPERTIES TIMEOUT 240)
