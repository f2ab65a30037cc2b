find_package(Threads REQUIRED)
tactus_test(thread_pool SOURCES pool.c LIBRARIES tactus::threads Threads::Threads)
target_compile_definitions(test_thread_pool PRIVATE _POSIX_C_SOURCE=200809L)
tactus_threaded(thread_pool test_thread_pool)
