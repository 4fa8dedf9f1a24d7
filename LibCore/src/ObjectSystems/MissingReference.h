#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
/// What Archive::Require throws.
class MissingReference : public Error
{
public:
    using Error::Error;
};
} // namespace wm
