#pragma once

#include <Wildmere/Graphics.h>

#include <Wildmere/Applications/CameraRig.h>
#include <Wildmere/Applications/CommandLine.h>
#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Applications/Input.h>
#include <Wildmere/Applications/Inspector.h>
#include <Wildmere/Applications/WindowApplication.h>
#include <Wildmere/Applications/WindowApplication2.h>
#include <Wildmere/Applications/WindowApplication3.h>
#include <Wildmere/Applications/WindowEvent.h>
