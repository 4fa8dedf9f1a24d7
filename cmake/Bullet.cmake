# Makes the target WildmereBullet if Bullet is installed. Only a sample and a benchmark use it.
find_package(Bullet QUIET)
if(BULLET_FOUND)
    add_library(WildmereBullet INTERFACE)
    target_include_directories(WildmereBullet SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(WildmereBullet INTERFACE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
endif()
