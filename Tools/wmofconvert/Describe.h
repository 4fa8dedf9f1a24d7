#pragma once

#include "SceneFacts.h"

#include <Wildmere/Core/Packages/PackageInfo.h>
#include <Wildmere/Graphics/Import/LoadScene.h>

/// What the program prints.
[[nodiscard]] std::string DescribeAsJson(const SceneFacts& facts, const wm::ImportReport& report);
[[nodiscard]] std::string DescribeForPeople(const SceneFacts& facts);
[[nodiscard]] std::string DescribeAsJson(const wm::PackageInfo& package);
[[nodiscard]] std::string DescribeForPeople(const wm::PackageInfo& package);
