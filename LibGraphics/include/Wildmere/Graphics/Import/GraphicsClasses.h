#pragma once

namespace wm
{
/// Lets an InStream, an OutStream or a ResourceManager handle this library's classes. LoadScene and SaveScene call it.
/// It is thread-safe, and calling it again does nothing.
void RegisterGraphicsClasses();
} // namespace wm
