option(TACTUS_ASSIMP "Read models with Assimp, if it is installed" ON)

pkg_check_modules(libpng REQUIRED IMPORTED_TARGET libpng>=1.6)
if(TACTUS_ASSIMP)
    pkg_check_modules(assimp IMPORTED_TARGET assimp>=5.0)
endif()

add_library(tactus_importer STATIC
    convex/concavity.c
    convex/cut.c
    convex/decompose.c
    convex/directions.c
    convex/holes.c
    convex/hull.c
    convex/merge.c
    convex/piece.c
    convex/sketch.c
    convex/solid.c
    height_map.c
    height_png.c
    memory.c
    mesh.c
    soft/closed.c
    soft/delaunay.c
    soft/draft.c
    soft/exact.c
    soft/filling.c
    soft/pieces.c
    soft/samples.c
    soft/surface.c)
target_include_directories(tactus_importer PUBLIC ..)
target_link_libraries(tactus_importer PUBLIC tactus::protocol m PRIVATE PkgConfig::libpng)

add_executable(tactus-import
    ../terminal/flags.c
    ../terminal/help.c
    ../terminal/progress.c
    ../terminal/report.c
    from_height_map.c
    from_model.c
    main.c
    options.c
    output.c
    scene_text.c
    stage.c)
target_link_libraries(tactus-import PRIVATE tactus_importer tactus::scene PkgConfig::libuv)

if(TACTUS_ASSIMP AND assimp_FOUND)
    target_sources(tactus-import PRIVATE crash_guard.c model_assimp.c)
    target_link_libraries(tactus-import PRIVATE PkgConfig::assimp)
    set_target_properties(tactus-import PROPERTIES READS_MODELS ON)
else()
    message(STATUS "Without Assimp, `tactus import` reads height maps only")
endif()

foreach(target tactus_importer tactus-import)
    tactus_configure(${target})
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700
        CLI_READS_MODELS=$<BOOL:$<TARGET_PROPERTY:tactus-import,READS_MODELS>>)
    # A fused multiply-add rounds differently, and only some processors have it.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
endforeach()
if(TACTUS_INSTALL)
    install(TARGETS tactus-import)
endif()
