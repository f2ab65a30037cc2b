find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tactus_library(engine
    base/array.c
    base/error.c
    base/scratch.c
    base/text.c
    collision/approach.c
    collision/box_patch.c
    collision/broad_phase.c
    collision/colliders.c
    collision/contacts.c
    collision/face_clip.c
    collision/manifold.c
    collision/pair_set.c
    collision/pairs.c
    collision/patch.c
    collision/round_patch.c
    collision/surface.c
    collision/tree.c
    commands/apply.c
    commands/check.c
    commands/check_fields.c
    commands/plan.c
    commands/plan_shapes.c
    commands/record.c
    commands/resolve.c
    commands/shape_table.c
    commands/table.c
    dynamics/body.c
    dynamics/forces.c
    dynamics/islands.c
    dynamics/sleep.c
    dynamics/spin.c
    dynamics/step.c
    geometry/geometry.c
    geometry/height_field.c
    geometry/height_field_visit.c
    geometry/hull.c
    geometry/hull_mass.c
    geometry/hull_merge.c
    geometry/hull_support.c
    geometry/hull_wrap.c
    geometry/mass.c
    geometry/mesh.c
    geometry/mesh_tree.c
    geometry/mesh_visit.c
    geometry/probe.c
    geometry/solid.c
    geometry/source.c
    geometry/source_check.c
    geometry/stated.c
    math/fixed.c
    math/principal_axes.c
    math/rotation.c
    solver/colours.c
    solver/kernel_portable.c
    solver/mover.c
    solver/solve.c
    state/channels.c
    state/checksum.c
    state/data.c
    state/diff.c
    state/directory.c
    state/geometries.c
    state/load.c
    state/load_shapes.c
    state/materials.c
    state/read.c
    state/read_shapes.c
    state/save.c
    state/saved_reader.c
    state/table.c
    state/text_heap.c
    state/walk.c
    state/world.c)
target_include_directories(tactus_engine SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT EMSCRIPTEN)
    target_sources(tactus_engine PRIVATE solver/kernel_avx2.c)
    set_source_files_properties(solver/kernel_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
    target_compile_definitions(tactus_engine PRIVATE TAC_HAS_AVX2_KERNEL)
endif()
