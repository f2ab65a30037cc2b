tactus_library(client
    client.c
    platform_posix.c
    url.c)
target_compile_definitions(tactus_client PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(tactus_client PUBLIC tactus::protocol)
