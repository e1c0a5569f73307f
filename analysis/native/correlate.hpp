// Correlations for all 256 guesses of a key byte, from its class sums.
//
// A prediction f(text ^ guess) makes the covariance an XOR convolution of f with the class sums,
// which the Walsh-Hadamard transform turns into a product.
#pragma once

#include "class_sums.hpp"

namespace rijnlab {

constexpr std::size_t kGuesses = 256;

struct Predictions {
    std::size_t outputs;  // predictions for each guess
    std::size_t terms;    // consecutive partitions that add up to one key byte's covariance
    const double *tables; // (outputs, terms, 256)
    // Scales covariances to correlations. Apart: (bytes, 256, outputs, 1). Joint, which whitens
    // the outputs and gives one multiple correlation: (bytes, 256, outputs, outputs).
    const double *weights;
    bool joint;

    std::size_t curves() const { return joint ? 1 : outputs; }
};

// The `keep` largest magnitudes of each curve, largest first: (bytes, curves, 256, keep).
struct Peaks {
    std::size_t keep; // 1, unless the predictions are joint
    double *values;   // must start as zeros
    std::int64_t *columns;
    double *everything; // null, or (bytes, curves, 256, tiles * kTile)
};

template <class Sum>
void correlate(ClassSums<const Sum> sums, Standardiser standardiser, Predictions predictions,
               Peaks peaks, Platform platform);

// out[row, guess, table] is the sum over v of rows[row, v] * tables[table, v ^ guess].
void xor_convolve(std::span<const double> rows, std::span<const double> tables, double *out,
                  Platform platform);

} // namespace rijnlab
