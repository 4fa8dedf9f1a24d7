find_package(nlohmann_json 3.9 REQUIRED)

wildmere_add_program(wmofconvert Wildmere::Console Wildmere::Graphics nlohmann_json::nlohmann_json)
