find_package(nlohmann_json 3.9 REQUIRED)

wildmere_add_tests(Import LABEL Graphics LINK WildmereRenderTestSupport nlohmann_json::nlohmann_json)
if(WILDMERE_PROGRAMS)
    add_dependencies(ImportTests wmofconvert)
    set_source_files_properties(CorpusTests.cpp PROPERTIES COMPILE_DEFINITIONS WMOFCONVERT="$<TARGET_FILE:wmofconvert>")
endif()
