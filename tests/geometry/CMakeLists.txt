add_library(geometry_audit STATIC audit_hull.c audit_sweep.c)
tactus_configure(geometry_audit)
target_include_directories(geometry_audit PUBLIC ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(geometry_audit PUBLIC tactus::engine m)

foreach(subject hulls sources triangles)
    tactus_test(geometry_${subject} SOURCES ${subject}.c LIBRARIES geometry_audit)
endforeach()

find_package(Threads REQUIRED)
target_link_libraries(test_geometry_sources PRIVATE Threads::Threads)
tactus_threaded(geometry_sources test_geometry_sources)

tactus_fuzz(geometry SOURCES fuzz.c LIBRARIES geometry_audit)
