# wildmere_add_effects(target file.fx... [EMBED [NAMESPACE name]] [INCLUDE_DIRECTORIES folder...] [DEFINES NAME=VALUE...])
#
# Compiles each file to a .wmfx beside the target's program, or with EMBED into the target itself, as the function
# wm::embedded::<the file's stem>(). A cross build sets WILDMERE_HOST_FXCOMPILER to a wmfxcompiler that it can run.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

function(wildmere_add_effects target)
    cmake_parse_arguments(PARSE_ARGV 1 arg EMBED NAMESPACE "INCLUDE_DIRECTORIES;DEFINES")
    if(NOT TARGET ${target} OR NOT arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "wildmere_add_effects takes a target, and then one or more .fx files")
    endif()

    set(compiler Wildmere::wmfxcompiler)
    if(WILDMERE_HOST_FXCOMPILER)
        set(compiler ${WILDMERE_HOST_FXCOMPILER})
    endif()
    set(flags "")
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        if(NOT folder MATCHES "^\\$<")
            cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        endif()
        list(APPEND flags -I "${folder}")
    endforeach()
    if(arg_NAMESPACE)
        list(APPEND flags --namespace ${arg_NAMESPACE})
    endif()
    foreach(define IN LISTS arg_DEFINES)
        list(APPEND flags -D "${define}")
    endforeach()

    # Each target compiles into a folder of its own, so that no two rules have one output.
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.effects)
    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(multi_config)
        string(APPEND folder /$<CONFIG>)
    endif()

    set(outputs "")
    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source STEM LAST_ONLY stem)
        if(arg_EMBED)
            set(output ${folder}/${stem}.cpp)
            set(output_flag --embed)
        else()
            set(output ${folder}/${stem}.wmfx)
            set(output_flag -o)
            _wildmere_claim_effect_name(${target} "${stem}.wmfx" "${source};${flags}")
        endif()
        add_custom_command(OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
            COMMAND ${compiler} ${source} ${output_flag} ${output} --depfile ${output}.d ${flags}
            DEPENDS ${source} ${compiler}
            DEPFILE ${output}.d
            COMMENT "Compiling effect ${stem}" VERBATIM)
        list(APPEND outputs ${output})
    endforeach()

    set(helper ${target}_effects)
    while(TARGET ${helper})
        string(APPEND helper _)
    endwhile()
    if(arg_EMBED)
        _wildmere_embed_effects(${target} ${helper} "${outputs}")
    else()
        _wildmere_copy_effects(${target} ${helper} ${folder} "${outputs}")
    endif()
endfunction()

# Programs that share a folder may share an effect, but two different effects cannot have one name there.
function(_wildmere_claim_effect_name target name recipe)
    get_target_property(folder ${target} RUNTIME_OUTPUT_DIRECTORY)
    if(NOT folder)
        get_target_property(folder ${target} BINARY_DIR)
    endif()
    get_property(claimed GLOBAL PROPERTY "WILDMERE_EFFECT ${folder}/${name}")
    if(claimed AND NOT claimed STREQUAL recipe)
        list(JOIN claimed " " claimed)
        list(JOIN recipe " " recipe)
        message(FATAL_ERROR "${folder}/${name} would be made both from ${claimed} and from ${recipe}. "
            "Rename one effect, or use EMBED.")
    endif()
    set_property(GLOBAL PROPERTY "WILDMERE_EFFECT ${folder}/${name}" "${recipe}")
endfunction()

function(_wildmere_embed_effects target helper outputs)
    target_sources(${target} PRIVATE ${outputs})
    # A target sees only the rules of its own CMakeLists.txt.
    get_target_property(home ${target} BINARY_DIR)
    if(NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
        add_custom_target(${helper} DEPENDS ${outputs})
        add_dependencies(${target} ${helper})
        # Older projects keep this property for each folder, and it needs the file's name in each configuration.
        foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "")
            string(REPLACE $<CONFIG> "${configuration}" files "${outputs}")
            set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
        endforeach()
    endif()
endfunction()

# The destination is named in a script, as in a command it would make the helper wait for the target in older projects.
function(_wildmere_copy_effects target helper folder outputs)
    set(script "file(MAKE_DIRECTORY [[$<TARGET_FILE_DIR:${target}>]])\n")
    foreach(output IN LISTS outputs)
        cmake_path(GET output FILENAME name)
        string(APPEND script
            "file(COPY_FILE [[${output}]] [[$<TARGET_FILE_DIR:${target}>/${name}]] ONLY_IF_DIFFERENT)\n")
    endforeach()
    file(GENERATE OUTPUT ${folder}/${helper}.cmake CONTENT "${script}")
    add_custom_target(${helper} COMMAND ${CMAKE_COMMAND} -P ${folder}/${helper}.cmake DEPENDS ${outputs}
        COMMENT "Placing the effects of ${target}" VERBATIM)
    add_dependencies(${target} ${helper})
endfunction()

cmake_policy(POP)
