foreach(subject bad_link session sizes sockets)
    tactus_test(client_${subject} SOURCES ${subject}.c LIBRARIES server_support)
endforeach()
target_compile_definitions(test_client_bad_link PRIVATE SCENES="${PROJECT_SOURCE_DIR}/bench/scenes.py")
tactus_node_test(client_transports transports.mjs)
tactus_node_test(client_handshakes handshakes.mjs)

# What a build without OpenSSL has in place of TLS.
tactus_test(client_without_tls SOURCES without_tls.c ../../clients/c/web/tls_absent.c LIBRARIES server_support)
target_include_directories(test_client_without_tls PRIVATE ${PROJECT_SOURCE_DIR}/clients/c)

# Debian's msgpack package is for its own Python, which need not be the first on the path.
foreach(candidate python3 /usr/bin/python3)
    execute_process(COMMAND ${candidate} -c "import msgpack" RESULT_VARIABLE missing ERROR_QUIET)
    if(NOT missing)
        set(python ${candidate})
    endif()
endforeach()
if(python AND CMAKE_C_FLAGS MATCHES "sanitize=address" AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so OUTPUT_VARIABLE runtime
        OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(PREPEND python env LD_PRELOAD=${runtime} ASAN_OPTIONS=detect_leaks=0)
endif()
tactus_node_test(client_python python.mjs $<TARGET_FILE:tactus_shared> ${python})
if(NOT python)
    set_tests_properties(client_python PROPERTIES DISABLED ON)
endif()

pkg_check_modules(libsodium REQUIRED IMPORTED_TARGET libsodium)
tactus_fuzz(client_transport SOURCES fuzz.c LIBRARIES tactus::client PkgConfig::libsodium SEEDS seeds)
if(TACTUS_FUZZ)
    target_include_directories(fuzz_client_transport PRIVATE ${PROJECT_SOURCE_DIR}/clients/c)
endif()
