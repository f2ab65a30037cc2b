if(EMSCRIPTEN)
    tactus_sources(sources ./)
    add_executable(tactus_web ${sources})
    tactus_configure(tactus_web)
    set_target_properties(tactus_web PROPERTIES OUTPUT_NAME tactus)
    # Emscripten takes the host's imports for mistakes. A true one stops the module from loading.
    target_link_options(tactus_web PRIVATE --no-entry -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
    include(shrink.cmake)
    # Only what a step spends its time in is worth more bytes for more speed. A later -O turns pairing back on.
    set(small -Oz -fno-inline-functions SHELL:-fno-slp-vectorize)
    foreach(target tactus_web tactus_protocol tactus_replay tactus_scene)
        target_compile_options(${target} PRIVATE ${small})
    endforeach()
    # The package reads snapshots in TypeScript.
    target_compile_definitions(tactus_protocol PRIVATE TAC_WITHOUT_SNAPSHOTS)
    get_target_property(seldom_run tactus_engine SOURCES)
    list(TRANSFORM seldom_run REPLACE "^.*/engine/([.]/)?" "")
    set(patterns
        "(commands|control|destruction|events|fields|query|ragdolls|spaces)/"
        "[a-z_/]*[_/](commands|spawn|load|table)[.]"
        "base/(error|text)"
        "deformables/(blocks|constraints|deformable|form|gaps|holding|kicks|pins|skin|tethers)[.]"
        "dynamics/(body[.]|destinations|pushes|remodel)"
        "fluids/(grid/(bodies|flow|patches|pressure|solids)|inflows|liquid/(liquid|step)|smoke/)"
        "geometry/(facets|geometry|height_field[.]|hull[.]|hull_(mass|merge|wrap)|mass|mesh[.]|mesh_(frame|tree)|source)"
        "joints/(build|loads|path|read|state|tuning)"
        "math/principal_axes"
        "media/(arrays|budget|medium|obstacles|read|stand_in)"
        "particles/(births|particles)"
        "solver/(hard[.]|kernel_portable)"
        "state/(channels|copy|data|diff|geometries|load|materials|read|save|text_heap|walk|world)"
        "waves/(edges|floating|footprint|shores|step|wakes|waves)")
    foreach(pattern IN LISTS patterns)
        set(matching ${seldom_run})
        list(FILTER matching INCLUDE REGEX "^${pattern}")
        if(NOT matching)
            message(FATAL_ERROR "No source of the engine matches ${pattern}")
        endif()
        list(TRANSFORM matching PREPEND ${PROJECT_SOURCE_DIR}/engine/)
        set_source_files_properties(${matching} TARGET_DIRECTORY tactus_engine PROPERTIES
            COMPILE_OPTIONS "-Oz;-fno-inline-functions;-fno-slp-vectorize")
    endforeach()
else()
    tactus_lint_only(tactus_web ./)
endif()
target_link_libraries(tactus_web PRIVATE tactus::replay tactus::scene)
# JavaScript is the only caller of what it exports.
target_compile_options(tactus_web PRIVATE -Wno-missing-prototypes)
