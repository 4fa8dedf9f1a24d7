#pragma once

#include <type_traits>

#if !defined(WILDMERE_PLAIN_MATH) && (defined(__SSE2__) || defined(_M_X64))
#define WILDMERE_LANES_SSE
#include <emmintrin.h>
#elif !defined(WILDMERE_PLAIN_MATH) && (defined(__aarch64__) || defined(_M_ARM64))
#define WILDMERE_LANES_NEON
#include <arm_neon.h>
#else
#include <array>
#include <cmath>
#include <cstring>
#endif

/// Four floats in one register: the only code that knows the instruction set. It is not part of the API.
namespace wm::detail
{
// Min and Max return their second argument if either is NaN. LessMask sets bit i where a[i] < b[i].
// Load and Store move 16 bytes at any alignment.
#if defined(WILDMERE_LANES_SSE)

struct Lanes
{
    __m128 value;
};

inline Lanes MakeLanes(float x, float y, float z, float w) noexcept
{
    return {_mm_setr_ps(x, y, z, w)};
}
inline Lanes Splat(float x) noexcept
{
    return {_mm_set1_ps(x)};
}
inline Lanes Load(const void* from) noexcept
{
    return {_mm_loadu_ps(static_cast<const float*>(from))};
}
inline void Store(void* to, Lanes a) noexcept
{
    _mm_storeu_ps(static_cast<float*>(to), a.value);
}
inline float First(Lanes a) noexcept
{
    return _mm_cvtss_f32(a.value);
}
inline Lanes operator+(Lanes a, Lanes b) noexcept
{
    return {_mm_add_ps(a.value, b.value)};
}
inline Lanes operator-(Lanes a, Lanes b) noexcept
{
    return {_mm_sub_ps(a.value, b.value)};
}
inline Lanes operator*(Lanes a, Lanes b) noexcept
{
    return {_mm_mul_ps(a.value, b.value)};
}
inline Lanes operator/(Lanes a, Lanes b) noexcept
{
    return {_mm_div_ps(a.value, b.value)};
}
inline Lanes Min(Lanes a, Lanes b) noexcept
{
    return {_mm_min_ps(a.value, b.value)};
}
inline Lanes Max(Lanes a, Lanes b) noexcept
{
    return {_mm_max_ps(a.value, b.value)};
}
inline Lanes Sqrt(Lanes a) noexcept
{
    return {_mm_sqrt_ps(a.value)};
}
inline unsigned LessMask(Lanes a, Lanes b) noexcept
{
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmplt_ps(a.value, b.value)));
}

/// (a[X], a[Y], b[Z], b[W]).
template <int X, int Y, int Z, int W>
Lanes Shuffle(Lanes a, Lanes b) noexcept
{
    return {_mm_shuffle_ps(a.value, b.value, X | Y << 2 | Z << 4 | W << 6)};
}

#elif defined(WILDMERE_LANES_NEON)

struct Lanes
{
    float32x4_t value;
};

inline Lanes Splat(float x) noexcept
{
    return {vdupq_n_f32(x)};
}
inline Lanes MakeLanes(float x, float y, float z, float w) noexcept
{
    return {vsetq_lane_f32(w, vsetq_lane_f32(z, vsetq_lane_f32(y, vdupq_n_f32(x), 1), 2), 3)};
}
inline Lanes Load(const void* from) noexcept
{
    return {vreinterpretq_f32_u8(vld1q_u8(static_cast<const uint8_t*>(from)))};
}
inline void Store(void* to, Lanes a) noexcept
{
    vst1q_u8(static_cast<uint8_t*>(to), vreinterpretq_u8_f32(a.value));
}
inline float First(Lanes a) noexcept
{
    return vgetq_lane_f32(a.value, 0);
}
inline Lanes operator+(Lanes a, Lanes b) noexcept
{
    return {vaddq_f32(a.value, b.value)};
}
inline Lanes operator-(Lanes a, Lanes b) noexcept
{
    return {vsubq_f32(a.value, b.value)};
}
inline Lanes operator*(Lanes a, Lanes b) noexcept
{
    return {vmulq_f32(a.value, b.value)};
}
inline Lanes operator/(Lanes a, Lanes b) noexcept
{
    return {vdivq_f32(a.value, b.value)};
}
inline Lanes Min(Lanes a, Lanes b) noexcept
{
    return {vbslq_f32(vcltq_f32(a.value, b.value), a.value, b.value)};
}
inline Lanes Max(Lanes a, Lanes b) noexcept
{
    return {vbslq_f32(vcgtq_f32(a.value, b.value), a.value, b.value)};
}
inline Lanes Sqrt(Lanes a) noexcept
{
    return {vsqrtq_f32(a.value)};
}
inline unsigned LessMask(Lanes a, Lanes b) noexcept
{
    const uint32x4_t bits = vcvtq_u32_f32(MakeLanes(1.0f, 2.0f, 4.0f, 8.0f).value);
    return vaddvq_u32(vandq_u32(vcltq_f32(a.value, b.value), bits));
}

template <int X, int Y, int Z, int W>
Lanes Shuffle(Lanes a, Lanes b) noexcept
{
    return MakeLanes(vgetq_lane_f32(a.value, X), vgetq_lane_f32(a.value, Y), vgetq_lane_f32(b.value, Z),
                     vgetq_lane_f32(b.value, W));
}

#else

struct Lanes
{
    std::array<float, 4> value;
};

template <class Operation>
Lanes Each(Lanes a, Lanes b, Operation operation) noexcept
{
    return {{operation(a.value[0], b.value[0]), operation(a.value[1], b.value[1]), operation(a.value[2], b.value[2]),
             operation(a.value[3], b.value[3])}};
}

inline Lanes MakeLanes(float x, float y, float z, float w) noexcept
{
    return {{x, y, z, w}};
}
inline Lanes Splat(float x) noexcept
{
    return {{x, x, x, x}};
}
inline Lanes Load(const void* from) noexcept
{
    Lanes a{};
    std::memcpy(&a, from, sizeof a);
    return a;
}
inline void Store(void* to, Lanes a) noexcept
{
    std::memcpy(to, &a, sizeof a);
}
inline float First(Lanes a) noexcept
{
    return a.value[0];
}
inline Lanes operator+(Lanes a, Lanes b) noexcept
{
    return Each(a, b, [](float x, float y) { return x + y; });
}
inline Lanes operator-(Lanes a, Lanes b) noexcept
{
    return Each(a, b, [](float x, float y) { return x - y; });
}
inline Lanes operator*(Lanes a, Lanes b) noexcept
{
    return Each(a, b, [](float x, float y) { return x * y; });
}
inline Lanes operator/(Lanes a, Lanes b) noexcept
{
    return Each(a, b, [](float x, float y) { return x / y; });
}
inline Lanes Min(Lanes a, Lanes b) noexcept
{
    return Each(a, b, [](float x, float y) { return x < y ? x : y; });
}
inline Lanes Max(Lanes a, Lanes b) noexcept
{
    return Each(a, b, [](float x, float y) { return x > y ? x : y; });
}
inline Lanes Sqrt(Lanes a) noexcept
{
    return Each(a, a, [](float x, float) { return std::sqrt(x); });
}
inline unsigned LessMask(Lanes a, Lanes b) noexcept
{
    unsigned mask = 0;
    for (unsigned i = 0; i < 4; ++i)
        mask |= a.value[i] < b.value[i] ? 1U << i : 0U;
    return mask;
}

template <int X, int Y, int Z, int W>
Lanes Shuffle(Lanes a, Lanes b) noexcept
{
    return {{a.value[X], a.value[Y], b.value[Z], b.value[W]}};
}

#endif

template <int X, int Y, int Z, int W>
Lanes Swizzle(Lanes a) noexcept
{
    return Shuffle<X, Y, Z, W>(a, a);
}

template <int Index>
Lanes Broadcast(Lanes a) noexcept
{
    return Swizzle<Index, Index, Index, Index>(a);
}

/// The T whose four floats are `a`.
template <class T>
T As(Lanes a) noexcept
{
    static_assert(sizeof(T) == sizeof(Lanes));
    T result;
    Store(&result, a);
    return result;
}

/// Sets x, y, z and w with one store. A vector load of what narrower stores have just written would stall.
template <class T>
constexpr void Fill(T& target, float x, float y, float z, float w) noexcept
{
    if (std::is_constant_evaluated())
    {
        target.x = x;
        target.y = y;
        target.z = z;
        target.w = w;
    }
    else
        Store(&target, MakeLanes(x, y, z, w));
}

inline float Sum(Lanes a) noexcept
{
    const Lanes pairs = a + Swizzle<2, 3, 0, 1>(a);
    return First(pairs + Broadcast<1>(pairs));
}

/// Of the first three lanes. The fourth is 0 for finite arguments.
inline Lanes CrossLanes(Lanes a, Lanes b) noexcept
{
    return Swizzle<1, 2, 0, 3>(a * Swizzle<1, 2, 0, 3>(b) - Swizzle<1, 2, 0, 3>(a) * b);
}

inline void TransposeLanes(Lanes& a, Lanes& b, Lanes& c, Lanes& d) noexcept
{
    const Lanes abLow = Shuffle<0, 1, 0, 1>(a, b);
    const Lanes abHigh = Shuffle<2, 3, 2, 3>(a, b);
    const Lanes cdLow = Shuffle<0, 1, 0, 1>(c, d);
    const Lanes cdHigh = Shuffle<2, 3, 2, 3>(c, d);
    a = Shuffle<0, 2, 0, 2>(abLow, cdLow);
    b = Shuffle<1, 3, 1, 3>(abLow, cdLow);
    c = Shuffle<0, 2, 0, 2>(abHigh, cdHigh);
    d = Shuffle<1, 3, 1, 3>(abHigh, cdHigh);
}
} // namespace wm::detail
