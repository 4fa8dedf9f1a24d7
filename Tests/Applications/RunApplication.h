#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Applications/ConsoleApplication.h>

namespace wm::test
{
/// Runs `application` in this process.
inline Outcome RunApplication(ConsoleApplication& application, const std::vector<std::string>& arguments)
{
    std::vector<const char*> words{"folder/game"};
    for (const std::string& argument : arguments)
        words.push_back(argument.c_str());
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = application.Run(static_cast<int>(words.size()), words.data());
    return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}
} // namespace wm::test
