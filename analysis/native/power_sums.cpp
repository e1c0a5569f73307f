#include "power_sums.hpp"
#include "squares_avx2.hpp"

#include <array>
#include <cmath>

namespace rijnlab {
namespace {

constexpr std::size_t kStrip = 1264; // columns; no power of two, so the terms share no cache sets
constexpr std::size_t kRowsAtOnce = 8;

template <int Bits>
double round_to_multiple_of_2_to(double value) {
    constexpr double kMagic = 0x1.8p52 * (1 << Bits);
    return (value + kMagic) - kMagic;
}

// Doubles add integers exactly up to 2^53. High powers are split into products of at most 45
// significant bits, so that 256 rows fit; then each term moves into a 128-bit sum.
template <std::size_t Order>
struct ExactPowers {
    static constexpr std::size_t kTerms = std::array{2, 5, 12}[Order - 1];
    static constexpr std::size_t kBlockRows = Order == 1 ? 1 << 22 : 256;
    static constexpr int kPower[] = {1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6};
    static constexpr int kZeroBits[] = {0, 0, 0, 23, 0, 38, 23, 15, 0, 46, 24, 0};
    Wide *sums;
    std::size_t columns;

    void add(double *terms, double x, std::size_t) const {
        const double square = x * x;
        terms[0] += x;
        terms[1] += square;
        if constexpr (Order >= 2) {
            const double cube = square * x;
            const double cube_high = round_to_multiple_of_2_to<23>(cube);
            const double cube_low = cube - cube_high;
            terms[2] += cube;
            terms[3] += cube_high * x;
            terms[4] += cube_low * x;
            if constexpr (Order == 3) {
                const double square_high = round_to_multiple_of_2_to<15>(square);
                const double square_low = square - square_high;
                terms[5] += cube_high * square_high;
                terms[6] += cube_high * square_low;
                terms[7] += cube_low * square_high;
                terms[8] += cube_low * square_low;
                terms[9] += cube_high * cube_high;
                terms[10] += 2 * cube_high * cube_low;
                terms[11] += cube_low * cube_low;
            }
        }
    }

    void flush(std::size_t term, std::size_t column, double value) const {
        const double unit = 1 / double(std::int64_t(1) << kZeroBits[term]);
        sums[(kPower[term] - 1) * columns + column] += Wide(std::int64_t(value * unit))
                                                       << kZeroBits[term];
    }
};

template <std::size_t Order>
struct CentredPowers {
    static constexpr std::size_t kTerms = 2 * Order;
    static constexpr std::size_t kBlockRows = 4096; // short sums round less
    double *sums;
    std::size_t columns;
    const double *pivots;

    void add(double *terms, double x, std::size_t column) const {
        const double distance = x - pivots[column];
        double power = distance;
        for (std::size_t term = 0; term < kTerms; ++term, power *= distance)
            terms[term] += power;
    }

    void flush(std::size_t term, std::size_t column, double value) const {
        sums[term * columns + column] += value;
    }
};

template <std::size_t Rows, class Powers, class Sample>
void add_rows(Powers powers, Traces<Sample> traces, const std::uint32_t *indices, std::size_t first,
              std::size_t width, double (*__restrict partial)[kStrip]) {
    const Sample *rows[Rows];
    for (std::size_t row = 0; row < Rows; ++row)
        rows[row] = traces.row(indices[row]) + first;
    for (std::size_t column = 0; column < width; ++column) {
        double terms[Powers::kTerms];
        for (std::size_t term = 0; term < Powers::kTerms; ++term)
            terms[term] = partial[term][column];
#pragma GCC unroll 8
        for (std::size_t row = 0; row < Rows; ++row)
            powers.add(terms, rows[row][column], first + column);
        for (std::size_t term = 0; term < Powers::kTerms; ++term)
            partial[term][column] = terms[term];
    }
}

template <class Powers, class Sample>
void add_strip(Powers powers, Traces<Sample> traces, std::span<const std::uint32_t> rows,
               std::size_t first, std::size_t limit) {
    const std::size_t width = std::min(kStrip, limit - first);
    alignas(64) double partial[Powers::kTerms][kStrip];
    for (std::size_t row = 0; row < rows.size();) {
        const std::size_t stop = std::min(rows.size(), row + Powers::kBlockRows);
        for (auto &term : partial)
            std::fill_n(term, width, 0.0);
        for (; row + kRowsAtOnce <= stop; row += kRowsAtOnce)
            add_rows<kRowsAtOnce>(powers, traces, &rows[row], first, width, partial);
        for (; row < stop; ++row)
            add_rows<1>(powers, traces, &rows[row], first, width, partial);
#pragma GCC unroll 12
        for (std::size_t term = 0; term < Powers::kTerms; ++term)
            for (std::size_t column = 0; column < width; ++column)
                powers.flush(term, first + column, partial[term][column]);
    }
}

// `powers_of(order, group)` gives the ExactPowers or CentredPowers of a group.
template <class Sample, class PowersOf>
void add_powers(Traces<Sample> traces, Grouping grouping, std::size_t order, Platform platform,
                PowersOf powers_of) {
    const RowsByClass rows(grouping.of_row, grouping.groups);
    const std::size_t strips = divide_up(traces.columns, kStrip);
    const auto run = [&](auto fixed_order) {
        run_tasks(platform, grouping.groups * strips, [&](std::size_t task) {
            const std::size_t group = task / strips;
            add_strip(powers_of(fixed_order, group), traces, rows[group], task % strips * kStrip,
                      traces.columns);
        });
    };
    switch (order) {
    case 1: return run(std::integral_constant<std::size_t, 1>{});
    case 2: return run(std::integral_constant<std::size_t, 2>{});
    case 3: return run(std::integral_constant<std::size_t, 3>{});
    default: throw std::invalid_argument("the order is 1, 2 or 3");
    }
}

#if defined(__x86_64__)
void add_squares_with_avx2(Traces<std::int16_t> traces, Grouping grouping, Wide *sums,
                           Platform platform) {
    const RowsByClass by_group(grouping.of_row, grouping.groups);
    const std::size_t strips = divide_up(traces.columns, SquaresAvx2::kStrip);
    run_tasks(platform, grouping.groups * strips, [&](std::size_t task) {
        const auto rows = by_group[task / strips];
        const ExactPowers<1> powers{sums + task / strips * 2 * traces.columns, traces.columns};
        const std::size_t first = task % strips * SquaresAvx2::kStrip;
        const std::size_t stop = std::min(traces.columns, first + SquaresAvx2::kStrip);
        const std::size_t whole_stop = stop - stop % SquaresAvx2::kLanes;
        SquaresAvx2::add(traces, rows, first, whole_stop - first, powers.sums);
        if (whole_stop < stop)
            add_strip(powers, traces, rows, whole_stop, stop);
    });
}
#endif

double to_double(Wide value) {
    const auto low = std::int64_t(value); // 128 bits take a call, and are seldom needed
    return Wide(low) == value ? double(low) : double(static_cast<__int128>(value));
}

} // namespace

void add_exact_powers(Traces<std::int16_t> traces, Grouping grouping, std::size_t order, Wide *sums,
                      Platform platform) {
#if defined(__x86_64__)
    if (order == 1 && uses_avx2(platform))
        return add_squares_with_avx2(traces, grouping, sums, platform);
#endif
    add_powers(traces, grouping, order, platform, [=](auto fixed_order, std::size_t group) {
        return ExactPowers<decltype(fixed_order)::value>{sums + group * 2 * order * traces.columns,
                                                         traces.columns};
    });
}

template <class Sample>
void add_centred_powers(Traces<Sample> traces, Grouping grouping, std::size_t order,
                        const double *pivots, double *sums, Platform platform) {
    add_powers(traces, grouping, order, platform, [=](auto fixed_order, std::size_t group) {
        return CentredPowers<decltype(fixed_order)::value>{
            sums + group * 2 * order * traces.columns, traces.columns,
            pivots + group * traces.columns};
    });
}

template void add_centred_powers(Traces<float>, Grouping, std::size_t, const double *, double *,
                                 Platform);
template void add_centred_powers(Traces<double>, Grouping, std::size_t, const double *, double *,
                                 Platform);

void centre_exact_powers(const Wide *sums, std::size_t powers, std::size_t columns,
                         std::int64_t count, double *pivots, double *centred) {
    for (std::size_t column = 0; column < columns; ++column) {
        Wide moved[7] = {Wide(count)};
        for (std::size_t power = 1; power <= powers; ++power)
            moved[power] = sums[(power - 1) * columns + column];
        const auto pivot = std::llround(double(std::int64_t(moved[1])) / double(count));
        // Each sweep trades one factor x for (x - pivot).
        for (std::size_t sweep = 0; sweep < powers; ++sweep)
            for (std::size_t power = powers; power > sweep; --power)
                moved[power] -= Wide(pivot) * moved[power - 1];
        pivots[column] = double(pivot);
        for (std::size_t power = 1; power <= powers; ++power)
            centred[(power - 1) * columns + column] = to_double(moved[power]);
    }
}

} // namespace rijnlab
