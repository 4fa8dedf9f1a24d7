#pragma once

#include <cstdint>

namespace wm
{
class Object;

/// Tells whether two copies are equal, on any machine. It guards against accident, and not against forgery.
struct Fingerprint
{
    std::uint64_t checksum = 0;
    std::uint64_t bytes = 0;

    void Fields(auto& visit) { visit(checksum, bytes); }
    bool operator==(const Fingerprint&) const = default;
};

/// Of the file that an OutStream would make of `object` and all that it refers to. It reads no bulk data from a
/// package. Throws Error as saving would.
[[nodiscard]] Fingerprint GetFingerprint(const Object& object);
} // namespace wm
