# What cpack makes of the installed package: an archive, and on Debian a package that names what it needs.
string(TOLOWER "wildmere-${WILDMERE_RENDERER}" CPACK_PACKAGE_NAME)
set(CPACK_PACKAGE_VENDOR Wildmere)
set(CPACK_PACKAGE_DESCRIPTION "Static libraries, headers, a CMake package and tools, for ${WILDMERE_RENDERER}.")
set(CPACK_RESOURCE_FILE_LICENSE ${Wildmere_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)

find_program(WILDMERE_SHLIBDEPS dpkg-shlibdeps)
if(WILDMERE_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The Wildmere project" CACHE STRING "Whom the Debian package names")
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # The back ends install the same files.
    set(CPACK_DEBIAN_PACKAGE_PROVIDES wildmere)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS wildmere)

    # The tools load their driver while they run. The rest is what a game links.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, glslang-dev, glslang-tools, libdraco-dev, libglfw3-dev, libimgui-dev, \
libmeshoptimizer-dev, libspirv-cross-c-shared-dev, libzstd-dev, spirv-tools")
    if(WILDMERE_RENDERER STREQUAL Vulkan)
        set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd")
        string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libvulkan-dev")
    endif()
endif()
include(CPack)
