#pragma once

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Core/Memory/Make.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Core/Time/Time.h>
