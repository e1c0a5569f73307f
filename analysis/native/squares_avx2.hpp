// Exact sums and sums of squares at the speed of memory. Two rows are interleaved, so that one
// multiply-add instruction squares and adds sixteen samples.
#pragma once

#if defined(__x86_64__)
#include "power_sums.hpp"

#include <immintrin.h>

namespace rijnlab {

class SquaresAvx2 {
public:
    static constexpr std::size_t kLanes = 16, kRowsAtOnce = 8;
    static constexpr std::size_t kStrip = 160 * kLanes; // its partial sums fill the first cache

    // Takes whole groups of columns; `sums` has shape (2, traces.columns).
    [[gnu::target("avx2,fma")]] static void add(Traces<std::int16_t> traces,
                                                std::span<const std::uint32_t> rows,
                                                std::size_t first, std::size_t width, Wide *sums) {
        constexpr std::size_t kBlockRows = 1 << 15; // keeps 16-bit halves within 32-bit sums
        static constexpr std::int16_t kZeros[kStrip] = {};
        Partial partial[kStrip / kLanes][2];
        for (std::size_t row = 0; row < rows.size();) {
            std::fill_n(&partial[0][0], 2 * width / kLanes, Partial{});
            for (const auto stop = std::min(rows.size(), row + kBlockRows); row < stop;
                 row += kRowsAtOnce) {
                const std::int16_t *now[kRowsAtOnce], *next[kRowsAtOnce];
                for (std::size_t i = 0; i < kRowsAtOnce; ++i) {
                    now[i] = row + i < stop ? traces.row(rows[row + i]) + first : kZeros;
                    next[i] = traces.row(rows[std::min(row + kRowsAtOnce + i, stop - 1)]) + first;
                }
                add_rows(now, next, width, partial);
            }
            for (std::size_t column = 0; column < width; ++column) {
                // Unpacking works on each half of a vector: bit 2 of a column chooses low or high.
                const Partial &from = partial[column / kLanes][column >> 2 & 1];
                const std::size_t lane = (column & 3) | (column & 8) >> 1;
                const std::uint64_t high = std::uint64_t(from.high[lane]) << 16;
                sums[first + column] += Wide(std::int32_t(from.sum[lane]));
                sums[traces.columns + first + column] +=
                    high + std::uint32_t(from.squares[lane] - high);
            }
        }
    }

private:
    using Words = std::uint32_t __attribute__((vector_size(32)));

    // `squares` wraps; the sum of the high halves tells how often.
    struct alignas(32) Partial {
        Words sum, squares, high;
    };

    [[gnu::target("avx2,fma")]] static void add_rows(const std::int16_t *const *rows,
                                                     const std::int16_t *const *next,
                                                     std::size_t width, Partial (*partial)[2]) {
        const __m256i ones = _mm256_set1_epi16(1);
        for (std::size_t column = 0; column < width; column += kLanes, ++partial) {
            Partial held[2] = {(*partial)[0], (*partial)[1]};
#pragma GCC unroll 4
            for (std::size_t row = 0; row < kRowsAtOnce; row += 2) {
                _mm_prefetch(next[row + (column / kLanes & 1)] + column, _MM_HINT_T1);
                const auto a = _mm256_loadu_si256((const __m256i *)(rows[row] + column));
                const auto b = _mm256_loadu_si256((const __m256i *)(rows[row + 1] + column));
                const __m256i pairs[2] = {_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)};
#pragma GCC unroll 2
                for (std::size_t half = 0; half < 2; ++half) {
                    const auto squares = Words(_mm256_madd_epi16(pairs[half], pairs[half]));
                    held[half].sum += Words(_mm256_madd_epi16(pairs[half], ones));
                    held[half].squares += squares;
                    held[half].high += squares >> 16;
                }
            }
            (*partial)[0] = held[0];
            (*partial)[1] = held[1];
        }
    }
};

} // namespace rijnlab
#endif
