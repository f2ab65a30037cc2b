find_package(Threads REQUIRED)
tactus_test(thread_pool SOURCES pool.c LIBRARIES tactus::threads Threads::Threads)
target_compile_definitions(test_thread_pool PRIVATE _POSIX_C_SOURCE=200809L)
set_tests_properties(thread_pool PROPERTIES LABELS threads)
