// The incompressible Navier-Stokes equations in a box with an open top, in 2D or 3D. Embed Fluid.fx to use it.
#pragma once

#include <Wildmere/Graphics.h>

#include <cmath>

namespace wm::embedded
{
std::span<const std::byte> Fluid();
} // namespace wm::embedded

namespace wm::samples
{
/// Lengths are in the cells of the flow, and up is towards row 0.
struct FluidOptions
{
    Int3 size;               ///< With one slice, the fluid is 2D.
    std::int32_t detail = 2; ///< The smoke has this many cells along each of the flow's.
    TexturePtr mask{};       ///< 0 in the obstacles.
    float viscosity = 0.05f;
    float buoyancy = 20.0f;   ///< The upward acceleration of smoke whose alpha is 1.
    float confinement = 2.0f; ///< How strongly eddies are kept spinning.
    float fading = 0.1f;      ///< Of the smoke, in a second.
    /// Of multigrid, in a step. Each leaves about a tenth of the divergence, but far more around a long wall.
    int cycles = 3;
};

/// A ball in which the velocity and the smoke are set.
struct FluidSource
{
    Float3 place;
    float radius = 0.0f;
    Float3 velocity;
    float unused = 0.0f;
    Float4 smoke;
};

class Fluid
{
public:
    Fluid(Renderer& renderer, const FluidOptions& options)
        : mRenderer(renderer), mOptions(options), mIsVolume(options.size.z > 1)
    {
        const auto make = [&](const Int3& size, const std::vector<ImageField>& fields) -> Grid {
            if (mIsVolume)
                return std::make_unique<ImageProcessing3>(renderer, size, fields);
            return std::make_unique<ImageProcessing2>(renderer, Int2{size.x, size.y}, fields);
        };
        const auto field = [](const char* name, TextureFormat format, std::optional<ImageBoundary> top = {}) {
            return ImageField{.name = name,
                              .format = format,
                              .boundary = {BoundaryKind::Dirichlet},
                              .top = top,
                              .masked = BoundaryKind::Dirichlet};
        };
        using enum TextureFormat;
        const TextureFormat vector = mIsVolume ? RGBA32F : RG32F;
        const std::vector poisson{field("faces", vector), field("divergence", R32F), field("pressure", R32F)};
        std::vector flow = poisson;
        for (const char* name : {"velocity", "motion", "force"})
            flow.push_back(field(name, vector, ImageBoundary{BoundaryKind::Neumann}));
        flow.push_back({"curl"});

        mGrids.push_back(make(options.size, flow));
        GetFlow().SetMask(options.mask);
        for (Int3 size = options.size; size != Int3{1, 1, 1};)
        {
            size = (size + Int3{1, 1, 1}) / 2;
            mGrids.push_back(make(size, poisson));
        }
        OpenFaces();
        mSmoke = make(options.size * options.detail, {{"smoke"}, {"carried"}});

        mSolver->SetConstant("viscosity", options.viscosity);
        mSolver->SetConstant("buoyancy", options.buoyancy);
        mSolver->SetConstant("confinement", options.confinement);
        mSolver->SetConstant("fading", options.fading);
    }

    /// Its field "velocity" is that through each cell's three low faces.
    [[nodiscard]] ImageProcessing& GetFlow() const { return *mGrids.front(); }
    [[nodiscard]] ImageProcessing& GetSmoke() const { return *mSmoke; }

    void Step(float seconds)
    {
        const float longest = (mIsVolume ? 1.0f / 6.0f : 0.25f) / mOptions.viscosity;
        if (!(seconds >= 0.0f && seconds <= longest))
            throw Error("a fluid's step of {} seconds is unstable: at its viscosity the most is {}", seconds, longest);
        if (seconds == 0.0f)
            return;
        if (mLosses != mRenderer.GetDeviceLossCount())
            OpenFaces();
        mSolver->SetConstant("seconds", seconds);
        mSolver->SetConstant("sources", sources);
        mSmoke->Supply(*mSolver, "smoke");
        mSolver->SetTechnique("Shear");
        GetFlow().Step(mSolver, {.fields = {"curl", "force"}});
        Run(GetFlow(), "Push", "force");
        Run(GetFlow(), "Advect", "velocity");
        Project();
        Run(GetFlow(), "Center", "motion");

        GetFlow().Supply(*mSolver, "motion", "motion");
        Run(*mSmoke, "Carry", "carried");
        Run(*mSmoke, "Correct", "smoke");
    }

    /// Takes the divergence out of the velocity.
    void Project()
    {
        for (int cycle = 0; cycle < mOptions.cycles; ++cycle)
        {
            Run(GetFlow(), "Diverge", "divergence");
            Coarsen("CoarsenDivergence", "divergence");
            Relax(*mGrids.back(), 1.0f); // which solves a lone cell
            for (std::size_t level = mGrids.size() - 1; level > 0; --level)
                Refine(*mGrids[level], *mGrids[level - 1]);
            Run(GetFlow(), "Project", "velocity");
        }
    }

    std::array<FluidSource, 4> sources{};

private:
    using Grid = std::unique_ptr<ImageProcessing>;

    void Run(ImageProcessing& grid, std::string_view technique, std::string_view field)
    {
        mSolver->SetTechnique(technique);
        grid.Step(mSolver, {.fields = {field}});
    }

    /// Carries a field of the flow down through all the grids.
    void Coarsen(std::string_view technique, std::string_view field)
    {
        for (std::size_t level = 1; level < mGrids.size(); ++level)
        {
            mGrids[level - 1]->Supply(*mSolver, "other", field);
            Run(*mGrids[level], technique, field);
        }
    }

    void OpenFaces()
    {
        Run(GetFlow(), "Open", "faces");
        Coarsen("CoarsenFaces", "faces");
        mLosses = mRenderer.GetDeviceLossCount();
    }

    void Relax(ImageProcessing& grid, float weight)
    {
        mSolver->SetConstant("relaxation", weight);
        Run(grid, "Relax", "pressure");
    }

    /// Chebyshev's weights damp most the ripples that the coarser grid cannot hold, whose eigenvalues reach up to 2.
    void Refine(const ImageProcessing& coarse, ImageProcessing& fine)
    {
        coarse.Supply(*mSolver, "other", "pressure");
        coarse.Supply(*mSolver, "otherFaces", "faces");
        Run(fine, "Refine", "pressure");
        constexpr int sweeps = 4;
        const float lowest = mIsVolume ? 1.0f / 3.0f : 0.5f;
        for (int sweep = 0; sweep < sweeps; ++sweep)
        {
            const float node = 0.5f + 0.5f * std::cos(gPi * (static_cast<float>(sweep) + 0.5f) / sweeps);
            Relax(fine, 1.0f / std::lerp(lowest, 2.0f, node));
        }
    }

    Renderer& mRenderer;
    FluidOptions mOptions;
    bool mIsVolume;
    std::size_t mLosses = 0; ///< Of the device, when the faces were worked out.
    VisualEffectInstancePtr mSolver = LoadEffect(embedded::Fluid(), "Fluid.fx")->CreateInstance();
    std::vector<Grid> mGrids; ///< The flow, and then halves of it down to one cell.
    Grid mSmoke;
};
} // namespace wm::samples
