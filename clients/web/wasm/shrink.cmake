# Binaryen's passes, in place of those that Emscripten runs at -O2. These leave out two that make the module compress
# worse: cutting its tables up at each run of zeros, and inlining a large function into its only caller.
find_program(WASM_OPT wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(passes
    duplicate-function-elimination ssa-nomerge dce remove-unused-names remove-unused-brs remove-unused-names
    optimize-instructions pick-load-signs precompute-propagate optimize-added-constants-propagate code-pushing
    simplify-locals-nostructure vacuum reorder-locals remove-unused-brs merge-locals coalesce-locals local-cse
    simplify-locals vacuum reorder-locals coalesce-locals reorder-locals vacuum code-folding merge-blocks
    remove-unused-brs remove-unused-names merge-blocks precompute-propagate optimize-instructions rse vacuum
    dae-optimizing inlining-optimizing duplicate-function-elimination simplify-globals-optimizing
    remove-unused-module-elements directize strip-debug strip-producers generate-stack-ir optimize-stack-ir)
list(TRANSFORM passes PREPEND --)
target_link_options(tactus_web PRIVATE -O1 -sMALLOC=emmalloc)
add_custom_command(TARGET tactus_web POST_BUILD
    COMMAND ${WASM_OPT} --enable-simd --enable-mutable-globals --low-memory-unused --optimize-level 2 --shrink-level 2
        --one-caller-inline-max-function-size=0 ${passes} $<TARGET_FILE:tactus_web> -o $<TARGET_FILE:tactus_web>)
