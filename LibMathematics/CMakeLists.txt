wildmere_add_library(Mathematics src)
target_link_libraries(WildmereMathematics PUBLIC Wildmere::Core)
