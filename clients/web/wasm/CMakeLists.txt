if(EMSCRIPTEN)
    tactus_sources(sources ./)
    add_executable(tactus_web ${sources})
    tactus_configure(tactus_web)
    set_target_properties(tactus_web PROPERTIES OUTPUT_NAME tactus)
    # Emscripten takes the host's imports for mistakes. A true one stops the module from loading.
    target_link_options(tactus_web PRIVATE --no-entry -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
    # Only the engine is worth more bytes for more speed.
    foreach(target tactus_web tactus_protocol tactus_replay tactus_scene)
        target_compile_options(${target} PRIVATE -Os)
    endforeach()
else()
    tactus_lint_only(tactus_web ./)
endif()
target_link_libraries(tactus_web PRIVATE tactus::replay tactus::scene)
# JavaScript is the only caller of what it exports.
target_compile_options(tactus_web PRIVATE -Wno-missing-prototypes)
