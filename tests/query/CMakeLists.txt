find_package(Threads REQUIRED)
tactus_test(query
    SOURCES crowds.c figures.c probes.c rays.c rules.c separation.c
    LIBRARIES engine_test_support Threads::Threads)

add_test(NAME query_from_threads COMMAND test_query "threads_*")
tactus_threaded(query_from_threads test_query)
