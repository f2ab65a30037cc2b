add_executable(pinball main.c rules.c)
tactus_configure(pinball)
target_link_libraries(pinball PRIVATE tactus::server)
