wildmere_add_library(Fx src/Description)
target_link_libraries(WildmereFx PUBLIC Wildmere::Core)
