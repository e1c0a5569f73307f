#include "correlate.hpp"

#include <array>
#include <cmath>
#include <cstring>

namespace rijnlab {
namespace {

using Lanes = double __attribute__((vector_size(32))); // neighbouring columns
constexpr std::size_t kLanes = sizeof(Lanes) / sizeof(double);

struct alignas(64) Table {
    Lanes at[kGuesses];
};

// Takes each value from `read(index)`, and gives each group of results to `write(first, results)`.
template <std::size_t Radix, std::size_t Stride, class Read, class Write>
void butterflies(const Read &read, const Write &write) {
    for (std::size_t block = 0; block < kGuesses; block += Radix * Stride)
        for (std::size_t first = block; first < block + Stride; ++first) {
            decltype(read(0)) held[Radix];
#pragma GCC unroll 8
            for (std::size_t i = 0; i < Radix; ++i)
                held[i] = read(first + i * Stride);
#pragma GCC unroll 3
            for (std::size_t half = 1; half < Radix; half *= 2)
#pragma GCC unroll 8
                for (std::size_t i = 0; i < Radix; ++i)
                    if (!(i & half)) {
                        const auto sum = held[i] + held[i | half];
                        held[i | half] = held[i] - held[i | half];
                        held[i] = sum;
                    }
            write(first, held);
        }
}

template <std::size_t Radix, std::size_t Stride, class Value>
auto stored_in(Value *values) {
    return [values](std::size_t first, const Value *results) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Radix; ++i)
            values[first + i * Stride] = results[i];
    };
}

constexpr std::size_t kLastRadix = 4, kLastStride = kGuesses / kLastRadix;

// Stores limit its speed, so the first pass makes the input and the last one uses the output.
template <class Value, class Read, class Write>
void walsh_hadamard(const Read &read, Value *scratch, const Write &write) {
    const auto stored = [scratch](std::size_t index) { return scratch[index]; };
    butterflies<8, 1>(read, stored_in<8, 1>(scratch));
    butterflies<8, 8>(stored, stored_in<8, 8>(scratch));
    butterflies<kLastRadix, kLastStride>(stored, write);
}

template <class Value, class Read>
void walsh_hadamard(const Read &read, Value *out) {
    walsh_hadamard(read, out, stored_in<kLastRadix, kLastStride>(out));
}

std::vector<double> spectra_of(std::span<const double> tables) {
    std::vector<double> spectra(tables.size());
    // The transform is its own inverse, up to this factor.
    for (std::size_t table = 0; table < spectra.size(); table += kGuesses)
        walsh_hadamard([&](std::size_t i) { return tables[table + i] / kGuesses; },
                       &spectra[table]);
    return spectra;
}

template <class Number>
Lanes load(const Number *numbers) {
    return Lanes{double(numbers[0]), double(numbers[1]), double(numbers[2]), double(numbers[3])};
}

std::array<Lanes, kLanes> transposed(const Lanes *rows) {
    const auto even = [](Lanes a, Lanes b) { return Lanes{a[0], b[0], a[2], b[2]}; };
    const auto odd = [](Lanes a, Lanes b) { return Lanes{a[1], b[1], a[3], b[3]}; };
    const auto low = [](Lanes a, Lanes b) { return Lanes{a[0], a[1], b[0], b[1]}; };
    const auto high = [](Lanes a, Lanes b) { return Lanes{a[2], a[3], b[2], b[3]}; };
    const Lanes a = even(rows[0], rows[1]), b = even(rows[2], rows[3]);
    const Lanes c = odd(rows[0], rows[1]), d = odd(rows[2], rows[3]);
    return {low(a, b), low(c, d), high(a, b), high(c, d)};
}

// The covariances of largest magnitude so far, with a lane for each guess of a last butterfly.
struct alignas(64) Highest {
    Lanes values, columns;
};

// Works through the columns of one key byte.
template <class Sum>
struct ByteCorrelator {
    ClassSums<const Sum> sums;
    Standardiser standardiser;
    Predictions predictions;
    Peaks peaks;
    const double *spectra; // of the predictions' tables
    std::size_t byte;
    std::vector<Table> terms = std::vector<Table>(predictions.terms);
    std::vector<Table> covariances =
        std::vector<Table>(predictions.joint ? predictions.outputs : 1);
    std::vector<Highest> highest = std::vector<Highest>(predictions.outputs * kLastStride);

    void run() {
        for (std::size_t column = 0; column < sums.tiles * kTile; column += kLanes) {
            for (std::size_t term = 0; term < predictions.terms; ++term)
                transform_class_sums(term, column);
            for (std::size_t output = 0; output < predictions.outputs; ++output)
                convolve(output, column);
            if (predictions.joint)
                record_joint(column);
        }
        if (!predictions.joint)
            record_apart();
    }

    void transform_class_sums(std::size_t term, std::size_t column) {
        const std::size_t partition = byte * predictions.terms + term;
        const Sum *tile = sums.tile(partition, column / kTile) + column % kTile;
        const double *counts = standardiser.counts + partition * kGuesses;
        const Lanes mean = load(standardiser.means + column);
        const Lanes scale = load(standardiser.scales + column);
        const auto standardised = [=](std::size_t c) {
            return (load(tile + c * kTile) - counts[c] * mean) * scale;
        };
        walsh_hadamard(standardised, terms[term].at);
    }

    void convolve(std::size_t output, std::size_t column) {
        const std::size_t count = predictions.terms;
        const double *spectrum = spectra + output * count * kGuesses;
        const Table *tables = terms.data();
        const auto first = [=](std::size_t i) { return tables[0].at[i] * spectrum[i]; };
        const auto all = [=](std::size_t i) {
            Lanes sum = first(i);
            for (std::size_t term = 1; term < count; ++term)
                sum += tables[term].at[i] * spectrum[term * kGuesses + i];
            return sum;
        };
        if (predictions.joint)
            walsh_hadamard(all, covariances[output].at);
        else if (count == 1)
            follow_peaks(first, output, column);
        else
            follow_peaks(all, output, column);
        if (!predictions.joint && peaks.everything) {
            walsh_hadamard(all, covariances[0].at);
            for (std::size_t guess = 0; guess < kGuesses; ++guess)
                store(curve_of(output, guess), column,
                      covariances[0].at[guess] * weight_of(output, guess));
        }
    }

    // A guess's weight is the same in every column, so its peak is where its covariance peaks.
    template <class Read>
    void follow_peaks(const Read &product, std::size_t output, std::size_t column) {
        Highest *best = &highest[output * kLastStride];
        const Lanes start = Lanes{} + double(column);
        walsh_hadamard(product, covariances[0].at, [=](std::size_t first, const Lanes *results) {
            Highest held = best[first];
            Lanes place = start;
            for (const Lanes &values : transposed(results)) {
                const auto rises = values * values > held.values * held.values;
                held = {rises ? values : held.values, rises ? place : held.columns};
                place += 1;
            }
            best[first] = held;
        });
    }

    void record_apart() const {
        for (std::size_t output = 0; output < predictions.outputs; ++output)
            for (std::size_t guess = 0; guess < kGuesses; ++guess) {
                const Highest &best = highest[output * kLastStride + guess % kLastStride];
                const std::size_t lane = guess / kLastStride, curve = curve_of(output, guess);
                if (const double weight = weight_of(output, guess); weight != 0) {
                    peaks.values[curve] = best.values[lane] * weight;
                    peaks.columns[curve] = std::int64_t(best.columns[lane]);
                }
            }
    }

    std::size_t curve_of(std::size_t output, std::size_t guess) const {
        return (byte * predictions.outputs + output) * kGuesses + guess;
    }

    double weight_of(std::size_t output, std::size_t guess) const {
        return predictions.weights[(byte * kGuesses + guess) * predictions.outputs + output];
    }

    void record_joint(std::size_t column) {
        const std::size_t outputs = predictions.outputs;
        const double *weight = predictions.weights + byte * kGuesses * outputs * outputs;
        for (std::size_t guess = 0; guess < kGuesses; ++guess) {
            Lanes explained = {};
            for (std::size_t row = 0; row < outputs; ++row) {
                Lanes whitened = {};
                for (std::size_t output = 0; output < outputs; ++output)
                    whitened += covariances[output].at[guess] * *weight++;
                explained += whitened * whitened;
            }
            for (std::size_t lane = 0; lane < kLanes; ++lane)
                explained[lane] = std::sqrt(explained[lane]);
            record(peaks, byte * kGuesses + guess, column, explained);
        }
    }

    void store(std::size_t curve, std::size_t column, const Lanes &values) const {
        std::memcpy(peaks.everything + curve * sums.tiles * kTile + column, &values, sizeof values);
    }

    void record(Peaks into, std::size_t curve, std::size_t column, const Lanes &values) const {
        if (into.everything)
            store(curve, column, values);
        double *best = into.values + curve * into.keep;
        const double lowest = best[into.keep - 1];
        const auto above = values * values > lowest * lowest;
        if (!(above[0] | above[1] | above[2] | above[3])) [[likely]]
            return;
        std::int64_t *where = into.columns + curve * into.keep;
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            double value = values[lane];
            auto at = std::int64_t(column + lane);
            for (std::size_t place = 0; place < into.keep; ++place)
                if (std::abs(value) > std::abs(best[place])) {
                    std::swap(value, best[place]);
                    std::swap(at, where[place]);
                }
        }
    }
};

} // namespace

template <class Sum>
void correlate(ClassSums<const Sum> sums, Standardiser standardiser, Predictions predictions,
               Peaks peaks, Platform platform) {
    const std::size_t size = predictions.outputs * predictions.terms * kGuesses;
    const std::vector<double> spectra = spectra_of({predictions.tables, size});
    run_tasks(platform, sums.partitions / predictions.terms, [&](std::size_t byte) {
        ByteCorrelator<Sum>{sums, standardiser, predictions, peaks, spectra.data(), byte}.run();
    });
}

template void correlate(ClassSums<const std::int32_t>, Standardiser, Predictions, Peaks, Platform);
template void correlate(ClassSums<const std::int64_t>, Standardiser, Predictions, Peaks, Platform);
template void correlate(ClassSums<const double>, Standardiser, Predictions, Peaks, Platform);

void xor_convolve(std::span<const double> rows, std::span<const double> tables, double *out,
                  Platform platform) {
    const std::vector<double> spectra = spectra_of(tables);
    const std::size_t count = tables.size() / kGuesses;
    run_tasks(platform, rows.size() / kGuesses, [&](std::size_t row) {
        double spectrum[kGuesses], product[kGuesses];
        walsh_hadamard([&](std::size_t i) { return rows[row * kGuesses + i]; }, spectrum);
        for (std::size_t table = 0; table < count; ++table) {
            const double *factors = &spectra[table * kGuesses];
            walsh_hadamard([&](std::size_t i) { return spectrum[i] * factors[i]; }, product);
            for (std::size_t guess = 0; guess < kGuesses; ++guess)
                out[(row * kGuesses + guess) * count + table] = product[guess];
        }
    });
}

} // namespace rijnlab
