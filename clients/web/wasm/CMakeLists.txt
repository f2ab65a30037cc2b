if(EMSCRIPTEN)
    tactus_sources(sources ./)
    add_executable(tactus_web ${sources})
    tactus_configure(tactus_web)
    set_target_properties(tactus_web PROPERTIES OUTPUT_NAME tactus)
    # Emscripten takes the host's imports for mistakes. A true one stops the module from loading.
    target_link_options(tactus_web PRIVATE --no-entry -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
    # Only what runs in every step is worth more bytes for more speed.
    foreach(target tactus_web tactus_protocol tactus_replay tactus_scene)
        target_compile_options(${target} PRIVATE -Oz)
    endforeach()
    get_target_property(seldom_run tactus_engine SOURCES)
    list(TRANSFORM seldom_run REPLACE "^.*/engine/([.]/)?" "")
    set(patterns
        "(commands|destruction)/"
        "[a-z_/]*(commands|spawn|load|table)[.]"
        "dynamics/remodel"
        "geometry/(geometry|hull[.]|hull_(mass|merge|wrap)|mass|mesh[.]|mesh_(frame|tree)|source|stated)"
        "joints/build"
        "math/principal_axes"
        "query/inspect"
        "ragdolls/(bones|humanoid|skeleton)"
        "state/(channels|data|diff|geometries|load|materials|read_shapes|save|text_heap|walk)")
    foreach(pattern IN LISTS patterns)
        set(matching ${seldom_run})
        list(FILTER matching INCLUDE REGEX "^${pattern}")
        if(NOT matching)
            message(FATAL_ERROR "No source of the engine matches ${pattern}")
        endif()
        list(TRANSFORM matching PREPEND ${PROJECT_SOURCE_DIR}/engine/)
        set_source_files_properties(${matching} TARGET_DIRECTORY tactus_engine PROPERTIES COMPILE_OPTIONS -Oz)
    endforeach()
else()
    tactus_lint_only(tactus_web ./)
endif()
target_link_libraries(tactus_web PRIVATE tactus::replay tactus::scene)
# JavaScript is the only caller of what it exports.
target_compile_options(tactus_web PRIVATE -Wno-missing-prototypes)
