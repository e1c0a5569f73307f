// Python owns every array, so accumulators merge and pickle there; the kernels only fill them.
#include "correlate.hpp"
#include "power_sums.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

namespace nb = nanobind;
using namespace nb::literals;

namespace rijnlab {
namespace {

template <class Value, int Dimensions>
using Dense = nb::ndarray<Value, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;
template <class Sample>
using Samples = nb::ndarray<const Sample, nb::ndim<2>, nb::device::cpu>;
using Unlocked = nb::gil_scoped_release;

void require(bool shapes_fit) {
    if (!shapes_fit)
        throw std::invalid_argument("the arrays given to a kernel do not fit each other");
}

template <class Sample>
Traces<Sample> traces_of(const Samples<Sample> &samples) {
    require(samples.size() > 0 && samples.shape(0) <= UINT32_MAX);
    require(samples.shape(1) == 1 || samples.stride(1) == 1);
    return {samples.data(), samples.shape(0), samples.shape(1), samples.stride(0)};
}

template <class Sum>
ClassSums<Sum> class_sums_of(const Dense<Sum, 4> &sums) {
    require(sums.shape(3) == kTile);
    return {sums.data(), sums.shape(0), sums.shape(1), sums.shape(2)};
}

template <class Sum>
Standardiser standardiser_of(ClassSums<Sum> sums, const Dense<const double, 2> &counts,
                             const Dense<const double, 2> &means_and_scales) {
    const std::size_t columns = sums.tiles * kTile;
    require(counts.size() == sums.partitions * sums.classes);
    require(means_and_scales.size() == 2 * columns);
    return {counts.data(), means_and_scales.data(), means_and_scales.data() + columns};
}

void bind_exact_powers(nb::module_ &module) {
    module.def(
        "add_exact_powers",
        [](Samples<std::int16_t> samples, Dense<const std::uint16_t, 1> groups,
           Dense<std::uint64_t, 4> sums, Platform platform) {
            const auto traces = traces_of(samples);
            require(groups.size() == traces.rows && sums.shape(1) % 2 == 0);
            require(sums.shape(2) == traces.columns && sums.shape(3) == 2);
            const Unlocked unlocked;
            add_exact_powers(traces, {{groups.data(), traces.rows}, sums.shape(0)},
                             sums.shape(1) / 2, reinterpret_cast<Wide *>(sums.data()), platform);
        },
        "samples"_a.noconvert(), "groups"_a, "sums"_a.noconvert(), "platform"_a);
    module.def(
        "centre_exact_powers",
        [](Dense<const std::uint64_t, 3> sums, std::int64_t count, Dense<double, 1> pivots,
           Dense<double, 2> centred) {
            require(count > 0 && sums.shape(0) <= 6 && sums.shape(2) == 2);
            require(pivots.size() == sums.shape(1) && 2 * centred.size() == sums.size());
            const Unlocked unlocked;
            centre_exact_powers(reinterpret_cast<const Wide *>(sums.data()), sums.shape(0),
                                sums.shape(1), count, pivots.data(), centred.data());
        },
        "sums"_a, "count"_a, "pivots"_a.noconvert(), "centred"_a.noconvert());
}

void bind_xor_convolve(nb::module_ &module) {
    module.def(
        "xor_convolve",
        [](Dense<const double, 2> rows, Dense<const double, 2> tables, Dense<double, 3> out,
           Platform platform) {
            require(rows.shape(1) == kGuesses && tables.shape(1) == kGuesses);
            require(out.size() == rows.size() * tables.shape(0));
            const Unlocked unlocked;
            xor_convolve({rows.data(), rows.size()}, {tables.data(), tables.size()}, out.data(),
                         platform);
        },
        "rows"_a, "tables"_a, "out"_a.noconvert(), "platform"_a);
}

template <class Sample>
void bind_centred_powers(nb::module_ &module) {
    module.def(
        "add_centred_powers",
        [](Samples<Sample> samples, Dense<const std::uint16_t, 1> groups,
           Dense<const double, 2> pivots, Dense<double, 3> sums, Platform platform) {
            const auto traces = traces_of(samples);
            require(groups.size() == traces.rows && sums.shape(1) % 2 == 0);
            require(sums.shape(2) == traces.columns);
            require(pivots.size() == sums.shape(0) * traces.columns);
            const Unlocked unlocked;
            add_centred_powers(traces, {{groups.data(), traces.rows}, sums.shape(0)},
                               sums.shape(1) / 2, pivots.data(), sums.data(), platform);
        },
        "samples"_a.noconvert(), "groups"_a, "pivots"_a, "sums"_a.noconvert(), "platform"_a);
}

template <class Sample, class Sum>
void bind_class_sums(nb::module_ &module) {
    module.def(
        "add_class_sums",
        [](Samples<Sample> samples, Dense<const std::uint16_t, 2> values, bool subtracts,
           Dense<const double, 1> pivots, Dense<Sum, 4> array, Platform platform) {
            const auto traces = traces_of(samples);
            const auto sums = class_sums_of(array);
            require(values.shape(0) == sums.partitions && values.shape(1) == traces.rows);
            require(sums.tiles == divide_up(traces.columns, kTile));
            require(pivots.size() == sums.tiles * kTile);
            const Unlocked unlocked;
            add_class_sums(traces, values.data(), subtracts, pivots.data(), sums, platform);
        },
        "samples"_a.noconvert(), "values"_a, "subtracts"_a, "pivots"_a, "sums"_a.noconvert(),
        "platform"_a);
}

template <class Sum>
void bind_statistics(nb::module_ &module) {
    module.def(
        "explained_variance",
        [](Dense<const Sum, 4> array, Dense<const double, 2> counts,
           Dense<const double, 2> means_and_scales, Dense<double, 2> shares, Platform platform) {
            const auto sums = class_sums_of(array);
            const auto standardiser = standardiser_of(sums, counts, means_and_scales);
            require(shares.size() == sums.partitions * sums.tiles * kTile);
            const Unlocked unlocked;
            explained_variance(sums, standardiser, shares.data(), platform);
        },
        "sums"_a.noconvert(), "counts"_a, "means_and_scales"_a, "shares"_a.noconvert(),
        "platform"_a);
    module.def(
        "correlate",
        [](Dense<const Sum, 4> array, Dense<const double, 2> counts,
           Dense<const double, 2> means_and_scales, Dense<const double, 3> tables,
           Dense<const double, 4> weights, bool joint, Dense<double, 4> values,
           Dense<std::int64_t, 4> columns, Dense<double, 4> everything, Platform platform) {
            const auto sums = class_sums_of(array);
            const auto standardiser = standardiser_of(sums, counts, means_and_scales);
            const Predictions predictions{tables.shape(0), tables.shape(1), tables.data(),
                                          weights.data(), joint};
            const Peaks peaks{values.shape(3), values.data(), columns.data(), everything.data()};
            const std::size_t bytes = values.shape(0), outputs = predictions.outputs;
            const std::size_t curves = bytes * predictions.curves() * kGuesses;
            require(sums.classes == kGuesses && tables.shape(2) == kGuesses);
            require(values.size() > 0 && tables.size() > 0 && (joint || peaks.keep == 1));
            require(sums.partitions == bytes * predictions.terms);
            require(weights.size() == bytes * kGuesses * outputs * (joint ? outputs : 1));
            require(values.size() == curves * peaks.keep && columns.size() == values.size());
            require(!peaks.everything || everything.size() == curves * sums.tiles * kTile);
            const Unlocked unlocked;
            correlate(sums, standardiser, predictions, peaks, platform);
        },
        "sums"_a.noconvert(), "counts"_a, "means_and_scales"_a, "tables"_a, "weights"_a, "joint"_a,
        "values"_a.noconvert(), "columns"_a.noconvert(), "everything"_a.noconvert().none(),
        "platform"_a);
}

} // namespace
} // namespace rijnlab

NB_MODULE(_kernels, module) {
    using namespace rijnlab;
    module.attr("TILE") = kTile;
    nb::class_<Platform>(module, "Platform")
        .def(nb::init<std::size_t, bool>(), "threads"_a, "portable"_a);
    bind_exact_powers(module);
    bind_xor_convolve(module);
    bind_centred_powers<float>(module);
    bind_centred_powers<double>(module);
    bind_class_sums<std::int16_t, std::int32_t>(module);
    bind_class_sums<std::int16_t, std::int64_t>(module);
    bind_class_sums<float, double>(module);
    bind_class_sums<double, double>(module);
    bind_statistics<std::int32_t>(module);
    bind_statistics<std::int64_t>(module);
    bind_statistics<double>(module);
}
