pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng)

add_library(import_models STATIC models.c)
tactus_configure(import_models)
target_link_libraries(import_models PUBLIC tactus_importer)

add_library(import_scenes STATIC scenes.c)
tactus_configure(import_scenes)
target_link_libraries(import_scenes PUBLIC cli_program import_models)

tactus_test(import_convex SOURCES convex.c LIBRARIES import_models)
tactus_test(import_tetrahedra SOURCES tetrahedra.c LIBRARIES import_models)
tactus_test(import_heights SOURCES heights.c LIBRARIES import_scenes PkgConfig::libpng)

get_target_property(reads_models tactus-import READS_MODELS)
if(reads_models)
    tactus_test(import_files SOURCES files.c LIBRARIES import_scenes)
    tactus_test(import_props SOURCES props.c LIBRARIES import_scenes)
    tactus_test(import_level SOURCES level.c LIBRARIES import_scenes)
    set_tests_properties(import_files PROPERTIES
        ENVIRONMENT LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/assimp_leaks.txt)
else()
    target_compile_definitions(test_import_heights PRIVATE WITHOUT_MODELS)
endif()

tactus_fuzz(height_map SOURCES fuzz_height_map.c LIBRARIES tactus_importer PkgConfig::libpng)
tactus_fuzz(decomposition SOURCES fuzz_decomposition.c LIBRARIES tactus_importer)
