#pragma once

#include <Wildmere/Physics/BroadPhase/BoxManager.h>
#include <Wildmere/Physics/Collision/BoundTree.h>
#include <Wildmere/Physics/Collision/BoxBound.h>
#include <Wildmere/Physics/Collision/CollisionGroup.h>
#include <Wildmere/Physics/Collision/CollisionRecord.h>
#include <Wildmere/Physics/Collision/Concepts.h>
#include <Wildmere/Physics/Collision/ExtremalQuery3.h>
#include <Wildmere/Physics/Fluids/Fluid.h>
#include <Wildmere/Physics/Particles/MassSpring.h>
#include <Wildmere/Physics/Particles/ParticleSystem.h>
#include <Wildmere/Physics/RigidBodies/Lcp.h>
#include <Wildmere/Physics/RigidBodies/MassProperties.h>
#include <Wildmere/Physics/RigidBodies/RigidBody.h>
