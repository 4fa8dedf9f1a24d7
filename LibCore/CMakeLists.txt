find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)

wildmere_add_library(Core src)
target_link_libraries(WildmereCore PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> Threads::Threads)
if(NOT WILDMERE_ASSERTIONS)
    target_compile_definitions(WildmereCore PUBLIC WILDMERE_NO_ASSERTIONS)
endif()
